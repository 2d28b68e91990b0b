//! The properties of shapes, as typed constants for programs that are built by hand.

use std::fmt;
use std::marker::PhantomData;

use super::{Align, Anchor, Arrow, Font, ImageSource, ShapeRef};
use crate::value::{Cells, Color, Paint, Vec2};

/// A property whose values have the type `T`. They are all in [`prop`](crate::prop).
pub struct Property<T> {
    pub(crate) prop: Prop,
    value_type: PhantomData<fn() -> T>,
}

impl<T> Property<T> {
    /// The name that it has in an animation.
    pub fn name(self) -> &'static str {
        self.prop.name()
    }
}

impl<T> Clone for Property<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Property<T> {}

impl<T> fmt::Debug for Property<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A type that some [`Property`] has. Other crates cannot add to them.
pub trait PropertyValue: Clone + 'static + Into<Value> + TryFrom<Value> {}

macro_rules! values {
    ($($variant:ident($type:ty),)*) => {
        /// The value of any property.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Value {
            $($variant($type),)*
        }

        impl Value {
            pub(crate) fn into_shared(self) -> std::rc::Rc<dyn std::any::Any> {
                match self {
                    $(Self::$variant(value) => std::rc::Rc::new(value),)*
                }
            }

            pub(crate) fn from_any(value: &dyn std::any::Any) -> Option<Self> {
                None$(.or_else(|| value.downcast_ref::<$type>().cloned().map(Self::$variant)))*
            }
        }

        $(
            impl PropertyValue for $type {}

            impl From<$type> for Value {
                fn from(value: $type) -> Self {
                    Self::$variant(value)
                }
            }

            impl TryFrom<Value> for $type {
                type Error = crate::Error;

                #[inline]
                fn try_from(value: Value) -> crate::Result<Self> {
                    match value {
                        Value::$variant(value) => Ok(value),
                        other => Err(other.wrong_type()),
                    }
                }
            }
        )*
    };
}

values! {
    Number(f64),
    Vector(Vec2),
    Bool(bool),
    Paint(Paint),
    Text(String),
    Numbers(Vec<f64>),
    Points(Vec<Vec2>),
    Colors(Vec<Color>),
    Cells(Cells),
    Parent(Option<ShapeRef>),
    Anchor(Anchor),
    Align(Align),
    Arrow(Arrow),
    Font(Font),
    Source(ImageSource),
}

impl Value {
    #[cold]
    pub(super) fn wrong_type(&self) -> crate::Error {
        crate::Error::program(format!("{self:?} has the wrong type for this property"))
    }
}

/// Calls a macro with the table of all properties: variant, constant, name, type and doc.
macro_rules! with_properties {
    ($then:ident) => {
        $then! {
            Pos POS pos: Vec2 = "Where it is in its parent's space.";
            X X x: f64 = "The first half of `pos`.";
            Y Y y: f64 = "The second half of `pos`.";
            Rotation ROTATION rotation: f64 = "Radians clockwise about `pos`.";
            Scale SCALE scale: f64 = "How many times its own size it is drawn, stroke included.";
            Opacity OPACITY opacity: f64 = "From 0 (unseen) to 1. A group fades as one picture.";
            Visible VISIBLE visible: bool = "Whether it is drawn. A hidden shape still collides.";
            Z Z z: f64 = "Higher is drawn above its siblings.";
            Parent PARENT parent: Option<ShapeRef> = "The group that it is in.";
            Fixed FIXED fixed: bool = "Whether it is pinned to the screen, out of the camera's reach.";
            Anchor ANCHOR anchor: Anchor = "The point of its box that sits at `pos`.";
            Fill FILL fill: Paint = "The paint of its inside.";
            Stroke STROKE stroke: Paint = "The paint of its outline.";
            StrokeWidth STROKE_WIDTH stroke_width: f64 = "The width of its outline.";
            Dash DASH dash: Vec<f64> = "Lengths of dashes and gaps in turn; empty for a solid outline.";
            Draw DRAW draw: f64 = "How much of the outline is drawn, from 0 to 1.";
            Velocity VELOCITY velocity: Vec2 = "Pixels a second, while a `move` runs.";
            Acceleration ACCELERATION acceleration: Vec2 = "The change of velocity a second, while a `move` runs.";
            Restitution RESTITUTION restitution: f64 = "The share of its speed that a `bounce` gives back.";
            Mass MASS mass: f64 = "Its weight in `bounce a, b`.";
            Value VALUE value: f64 = "A number for the program's own use.";
            Radius RADIUS radius: f64 = "Of a circle.";
            Size SIZE size: Vec2 = "Of an ellipse, rect or image. That of a text or grid can be read.";
            Width WIDTH width: f64 = "The first half of `size`.";
            Height HEIGHT height: f64 = "The second half of `size`.";
            Corner CORNER corner: f64 = "The radius of a rect's corners.";
            Text TEXT text: String = "What a text says.";
            FontSize FONT_SIZE font_size: f64 = "The height of a text's em, in pixels.";
            Font FONT font: Font = "The font of a text.";
            Align ALIGN align: Align = "How the lines of a text line up.";
            Wrap WRAP wrap: f64 = "The width at which a text breaks its lines; 0 for none.";
            Source SOURCE source: ImageSource = "The file or bytes of an image.";
            Sheet SHEET sheet: Vec2 = "The columns and rows of an image that is a sprite sheet.";
            Frame FRAME frame: f64 = "Which picture of a sprite sheet shows, row by row from 0, wrapping round.";
            Smooth SMOOTH smooth: bool = "Whether an image's pixels are blended or stay square.";
            Cells CELLS cells: Cells = "The values that a grid shows.";
            CellSize CELL_SIZE cell_size: f64 = "The side of a grid's squares.";
            Gap GAP gap: f64 = "The space between a grid's squares.";
            Palette PALETTE palette: Vec<Color> = "The colour of each value in a grid; higher values take the last.";
            From FROM from: Vec2 = "Where a line starts.";
            To TO to: Vec2 = "Where a line ends.";
            Arrow ARROW arrow: Arrow = "Which ends of a line or a path have a head.";
            Points POINTS points: Vec<Vec2> = "The corners of a polygon or path.";
            Svg SVG svg: String = "A path as SVG path data.";
            Zoom ZOOM zoom: f64 = "How much the camera magnifies.";
            Left LEFT left: f64 = "The least x of the shape, in its parent's space. Read only.";
            Right RIGHT right: f64 = "The greatest x of the shape, in its parent's space. Read only.";
            Top TOP top: f64 = "The least y of the shape, in its parent's space. Read only.";
            Bottom BOTTOM bottom: f64 = "The greatest y of the shape, in its parent's space. Read only.";
            OnCanvas ON_CANVAS on_canvas: bool = "Whether it is added and not removed. Read only.";
        }
    };
}

macro_rules! declare {
    ($($variant:ident $constant:ident $name:ident: $type:ty = $doc:literal;)*) => {
        /// A property without its type. The last ones have no name of their own in a program.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Prop {
            $($variant,)*
            VelocityX, VelocityY, AccelerationX, AccelerationY, FromX, FromY, ToX, ToY, MorphProgress,
        }

        impl Prop {
            pub const NAMED: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($name),)*
                    Self::VelocityX | Self::VelocityY => "velocity",
                    Self::AccelerationX | Self::AccelerationY => "acceleration",
                    Self::FromX | Self::FromY => "from",
                    Self::ToX | Self::ToY => "to",
                    Self::MorphProgress => "morph",
                }
            }
        }

        /// Every property, for programs that are built by hand and for tests.
        pub mod prop {
            use super::*;

            $(
                #[doc = $doc]
                pub const $constant: Property<$type> = Property { prop: Prop::$variant, value_type: PhantomData };
            )*
        }
    };
}
with_properties!(declare);

impl Prop {
    /// The x and y of a vector, which can be driven apart.
    #[inline]
    pub const fn axes(self) -> Option<[Self; 2]> {
        Some(match self {
            Self::Pos => [Self::X, Self::Y],
            Self::Size => [Self::Width, Self::Height],
            Self::Velocity => [Self::VelocityX, Self::VelocityY],
            Self::Acceleration => [Self::AccelerationX, Self::AccelerationY],
            Self::From => [Self::FromX, Self::FromY],
            Self::To => [Self::ToX, Self::ToY],
            _ => return None,
        })
    }
}

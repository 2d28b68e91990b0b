//! One shape with all its properties.

use std::sync::{Arc, Weak};

use super::handle::Identity;
use super::tally::{Tallied, handles_in_copy};
// A row of the schema may name any type of these two.
use super::*;
use crate::value::colors::TRANSPARENT;
use crate::value::*;

arena_key! {
    /// A slot of the scene. Slots are reused in an order that can differ between clones of a run, so
    /// nothing that users can see may depend on it: order by [`Node::serial`].
    pub(crate) struct NodeId;
}

impl NodeId {
    pub const CAMERA: Self = Self(0);
}

/// The `sparse` properties that a shape has set. Copies of a node share them until one is written.
#[derive(Clone, Debug, Default)]
pub(super) struct Sparse(Option<Arc<Settings>>);

#[derive(Clone, Debug, Default)]
struct Settings {
    /// What any of them changes.
    aspects: Aspects,
    list: Vec<Setting>,
}

#[derive(Clone, Debug)]
struct Setting {
    prop: Prop,
    value: Value,
}

impl Sparse {
    #[inline]
    fn get<T: TryFrom<Value>>(&self, prop: Prop) -> Option<T> {
        self.value(prop)?.clone().try_into().ok()
    }

    #[inline]
    pub fn value(&self, prop: Prop) -> Option<&Value> {
        Some(&self.0.as_ref()?.list.iter().find(|setting| setting.prop == prop)?.value)
    }

    #[inline]
    fn changes(&self, aspects: Aspects) -> bool {
        self.0.as_ref().is_some_and(|settings| settings.aspects.meets(aspects))
    }

    /// Puts a property back to its default.
    pub fn unset(&mut self, prop: Prop) {
        if let Some(settings) = &mut self.0 {
            Arc::make_mut(settings).list.retain(|setting| setting.prop != prop);
        }
    }

    pub fn set(&mut self, prop: Prop, value: Value) {
        let Settings { aspects, list } = Arc::make_mut(self.0.get_or_insert_default());
        *aspects = *aspects | prop.changes();
        match list.iter_mut().find(|setting| setting.prop == prop) {
            Some(setting) => setting.value = value,
            None => list.push(Setting { prop, value }),
        }
    }
}

/// Repeats a type once for each row that has an inline default.
macro_rules! first {
    ($type:ty, $default:expr) => {
        $type
    };
}

macro_rules! sparse_getter {
    ($variant:ident $name:ident: $type:ty, sparse($default:expr)) => {
        #[inline]
        pub fn $name(&self) -> $type {
            self.sparse.get(Prop::$variant).unwrap_or_else(|| $default)
        }
    };
    ($($other_storage:tt)*) => {};
}

macro_rules! declare {
    (types $types:tt kinds $kinds:tt properties { $(
        $(#[$doc:meta])*
        $variant:ident $constant:ident $name:ident: $type:ty, of $of:tt $(reads $reads:tt)? {
            $storage:ident $(($($arguments:tt)*))? $(= $default:expr)? $(, $clause:ident $list:tt)*
        }
    )* }) => {
        /// One shape. Its properties are in its parent's space.
        ///
        /// The fields keep this order so that moving a shape touches one cache line of it.
        #[derive(Clone, Debug)]
        #[repr(C, align(64))]
        pub(crate) struct Node {
            pub geometry: Geometry,
            $($(pub $name: first!($type, $default),)?)*
            /// Drawn in place of the shape's own outline and style.
            pub morph: Option<Box<Morph>>,
            pub(super) sparse: Sparse,
            pub(super) handle: Weak<Identity>,
            /// Counts up in the order that shapes are declared, and is never reused.
            pub serial: u64,
            pub parent: Option<NodeId>,
            /// Where its parent lists it, unless it was itself removed.
            pub(super) place: Option<u32>,
            pub on_canvas: bool,
            /// Whether the scene has a list of members for it.
            pub has_members: bool,
            /// Which paints it was given itself. The others are defaults, which a group's replace.
            pub owns: PerPaint<bool>,
            /// A rigid body that has not been given one does not bounce.
            pub names_restitution: bool,
        }

        impl Node {
            pub fn new(geometry: Geometry, serial: u64) -> Self {
                let is_group = matches!(geometry, Geometry::Group(_));
                let mut node = Self {
                    geometry,
                    morph: None,
                    sparse: Sparse::default(),
                    handle: Weak::new(),
                    $($($name: $default,)?)*
                    serial,
                    parent: None,
                    place: None,
                    on_canvas: false,
                    has_members: false,
                    owns: PerPaint::default(),
                    names_restitution: false,
                };
                node.anchor = if is_group { Anchor::Origin } else { node.anchor };
                node
            }

            $(sparse_getter!($variant $name: $type, $storage $(($($arguments)*))?);)*
        }
    };
}
crate::__with_schema!([declare]);

// A frame reads every node, so a new property is `sparse` unless a benchmark says otherwise.
const _: () = assert!(size_of::<Node>() <= 256);

impl Node {
    /// From its own space to its parent's.
    #[inline]
    pub fn transform(&self) -> Transform {
        self.transform_at(self.pos)
    }

    /// The same if it were at `pos`.
    #[inline]
    pub fn transform_at(&self, pos: Vec2) -> Transform {
        // Part by part, as a whole `Transform` would be merged in memory, which stalls each shape that is drawn.
        let (x_axis, y_axis, origin) = if self.sparse.changes(Aspects::AXES) {
            let Transform { x_axis, y_axis, origin } = self.distorted(pos);
            (x_axis, y_axis, origin)
        } else {
            let Transform { x_axis, y_axis, .. } = Transform::new(pos, self.rotation, self.scale);
            (x_axis, y_axis, pos)
        };
        Transform { x_axis, y_axis, origin }
    }

    #[cold]
    #[inline(never)]
    fn distorted(&self, pos: Vec2) -> Transform {
        let stretch = Transform::stretch(Vec2::new(self.scale_x(), self.scale_y()), Vec2::ZERO);
        let place = Transform::new(pos, self.rotation, self.scale)
            .after(stretch.after(self.matrix().into()));
        let origin = self.sparse.get(Prop::Shift).map_or(pos, |shift| place.point(shift));
        Transform { origin, ..place }
    }

    /// One that only the engine sets.
    pub(super) fn unnamed_vector(&self, prop: Prop) -> Vec2 {
        self.sparse.get(prop).unwrap_or_default()
    }

    /// For a `sparse` one that only the engine may write, or that it writes too often to check.
    #[inline]
    pub fn report(&mut self, prop: Prop, value: impl Into<Value>) {
        self.sparse.set(prop, value.into());
    }

    /// One of those that is a bool.
    #[inline]
    pub fn is_reported(&self, prop: Prop) -> bool {
        self.sparse.get(prop).unwrap_or(false)
    }

    /// Whether it has been given a `sparse` property.
    pub fn has_set(&self, prop: Prop) -> bool {
        self.sparse.value(prop).is_some()
    }

    /// If not, each property that changes [`Aspects::EFFECTS`] has its default.
    #[inline]
    pub fn may_have_effects(&self) -> bool {
        self.sparse.changes(Aspects::EFFECTS)
    }

    /// `None` if it is as its parent says.
    pub fn own_snap(&self) -> Option<bool> {
        self.sparse.get(Prop::Snap)
    }

    /// The handles that it holds on other shapes, each once.
    pub fn links(&self) -> impl Iterator<Item = &ShapeRef> {
        let settings = self.sparse.0.iter().flat_map(|settings| &settings.list);
        let named = settings.filter_map(|setting| match &setting.value {
            Value::Parent(shape) => shape.as_ref(),
            _ => None,
        });
        let parts = self.lettering().into_iter().flat_map(|lettering| lettering.parts());
        let parts = parts.flat_map(|part| part.holder.iter().chain([&part.shape]));
        named
            .chain(self.artwork().into_iter().flat_map(Artwork::handles))
            .chain(parts)
            .chain(self.whole())
    }

    /// The handles in those of its properties that have a type of the user's.
    pub fn own_links(&self) -> impl Iterator<Item = Tallied> {
        let settings = self.sparse.0.iter().flat_map(|settings| &settings.list);
        settings.flat_map(|Setting { prop, value }| match (prop, value) {
            (Prop::Own(own), Value::Own(_)) => handles_in_copy(|| (own.row().to_shared)(value)),
            _ => Vec::new(),
        })
    }

    pub fn artwork(&self) -> Option<&Artwork> {
        kinds::as_kind::svg(&self.geometry)
    }

    pub fn chart(&self) -> Option<&Chart> {
        kinds::as_kind::axes(&self.geometry)
    }

    pub fn chart_mut(&mut self) -> Option<&mut Chart> {
        kinds::as_kind_mut::axes(&mut self.geometry)
    }

    pub fn grid(&self) -> Option<&Grid> {
        kinds::as_kind::grid(&self.geometry)
    }

    pub fn joint(&self) -> Option<&Joint> {
        kinds::as_kind::joint(&self.geometry)
    }

    #[inline]
    pub fn sound(&self) -> Option<&Sound> {
        kinds::as_kind::sound(&self.geometry)
    }

    pub fn sound_mut(&mut self) -> Option<&mut Sound> {
        kinds::as_kind_mut::sound(&mut self.geometry)
    }

    /// Leaves a grid with no cells, so that whoever holds them can change them without a copy.
    pub fn let_go_of_cells(&mut self) {
        kinds::as_kind_mut::grid(&mut self.geometry)
            .into_iter()
            .for_each(|grid| grid.cells = Cells::default());
    }

    /// What it collides by, under a transform. `None` for a group, and for a polygon or path with no points.
    #[inline]
    pub fn body_under(&self, transform: Transform) -> Option<crate::collide::Body> {
        if self.hollow() {
            hollow::body(self, transform)
        } else {
            self.geometry.body(self.anchor, transform)
        }
    }

    pub fn viewport(&self) -> Option<&Viewport> {
        kinds::as_kind::view(&self.geometry)
    }

    /// Its box in its own space, anchor applied and stroke left out. `None` for a group, and for a
    /// polygon or path with no points.
    pub fn own_box(&self) -> Option<Bounds> {
        self.geometry.own_box(self.anchor)
    }

    /// The point `t` of the way along its outline by arc length, in its own space.
    pub fn point_at(&self, t: f64) -> Option<Vec2> {
        let placed = self.geometry.outline(self.anchor)?;
        Some(placed.outline.point_at(t)? + placed.origin)
    }

    /// The direction in which its outline runs there.
    pub fn direction_at(&self, t: f64) -> Option<Vec2> {
        self.geometry.outline(self.anchor)?.outline.direction_at(t)
    }

    /// Whether it shows nothing but its members.
    #[inline]
    pub fn is_group(&self) -> bool {
        matches!(self.geometry, Geometry::Group(_) | Geometry::Svg(_))
    }

    /// Whether its members take its `fill` and `stroke`.
    #[inline]
    pub fn passes_paints(&self) -> bool {
        self.is_group() || self.has_letters()
    }

    /// How many [`ShapeRef`](super::ShapeRef)s refer to it.
    pub fn handle_count(&self) -> usize {
        self.handle.strong_count()
    }
}

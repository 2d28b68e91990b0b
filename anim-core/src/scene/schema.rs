//! The one table of value types, kinds of shape and properties.

/// Calls the macro in brackets with the table, and then the rest of the tokens.
///
/// `animation!` hands it to the procedural macro, which reads all but the braces of each property.
///
/// - `of` lists the kinds on which a property can be set. `all` is every kind, and not the camera.
/// - `reads` lists those on which it can only be read.
#[doc(hidden)]
#[macro_export]
macro_rules! __with_schema {
    ([$($then:tt)*] $($rest:tt)*) => {
        $($then)*! {
            types {
                Number(f64) "a number";
                Vector(Vec2) "a vector, such as `(100, 50)`";
                Bool(bool) "`true` or `false`";
                Paint(Paint) "a colour, such as `RED` or `hex(\"#ff8800\")`";
                Text(String) "text, such as `\"Hello\"` or `format!(\"{score}\")`";
                Numbers(Vec<f64>) "a list of lengths, such as `[6, 4]`";
                Points(Vec<Vec2>) "a list of points, such as `[(0, 0), (40, 0), (20, 30)]`";
                Colors(Vec<Color>) "a list of colours, such as `[WHITE, BLACK]`";
                Cells(Cells) "a value such as `Cells::new(10, 20)`";
                Parent(Option<ShapeRef>) "a group";
                Anchor(Anchor) "a value such as `Anchor::TopLeft`";
                Align(Align) "a value such as `Align::Left`";
                Arrow(Arrow) "a value such as `Arrow::End`";
                Font(Font) "a value such as `\"fonts/serif.ttf\"`";
                Source(ImageSource) "a value such as `\"ship.png\"`";
            }
            kinds {
                /// Has `radius`.
                Circle circle;
                /// Has `size`, `width` and `height`.
                Ellipse ellipse;
                /// Has `size`, `width`, `height` and `corner`.
                Rect rect;
                /// Has `text`, `font_size`, `font`, `align` and `wrap`.
                Text text;
                /// Has `source`, `size`, `sheet`, `frame` and `smooth`.
                Image image;
                /// Has `cells`, `cell_size`, `gap` and `palette`.
                Grid grid;
                /// Has `from`, `to` and `arrow`.
                Line line;
                /// Has `points`, and is closed.
                Polygon polygon;
                /// Has `points` or `svg`, and `arrow`. It may be open.
                Path path;
                /// Has the shapes that name it as their `parent`.
                Group group;
            }
            properties {
                /// Where it is in its parent's space.
                Pos POS pos: Vec2, of [all camera] {}
                /// The first half of `pos`.
                X X x: f64, of [all camera] {}
                /// The second half of `pos`.
                Y Y y: f64, of [all camera] {}
                /// Radians clockwise about `pos`.
                Rotation ROTATION rotation: f64, of [all camera] {}
                /// How many times its own size it is drawn, stroke included.
                Scale SCALE scale: f64, of [all] {}
                /// From 0 (unseen) to 1. A group fades as one picture.
                Opacity OPACITY opacity: f64, of [all] {}
                /// Whether it is drawn. A hidden shape still collides.
                Visible VISIBLE visible: bool, of [all] {}
                /// Higher is drawn above its siblings.
                Z Z z: f64, of [all] {}
                /// The group that it is in.
                Parent PARENT parent: Option<ShapeRef>, of [all] {}
                /// Whether it is pinned to the screen, out of the camera's reach.
                Fixed FIXED fixed: bool, of [all] {}
                /// The point of its box that sits at `pos`.
                Anchor ANCHOR anchor: Anchor, of [circle ellipse rect text image grid] {}
                /// The paint of its inside.
                Fill FILL fill: Paint, of [all] {}
                /// The paint of its outline.
                Stroke STROKE stroke: Paint, of [all] {}
                /// The width of its outline.
                StrokeWidth STROKE_WIDTH stroke_width: f64, of [all] {}
                /// Lengths of dashes and gaps in turn; empty for a solid outline.
                Dash DASH dash: Vec<f64>, of [all] {}
                /// How much of the outline is drawn, from 0 to 1.
                Draw DRAW draw: f64, of [all] {}
                /// Pixels a second, while a `move` runs.
                Velocity VELOCITY velocity: Vec2, of [all camera] {}
                /// The change of velocity a second, while a `move` runs.
                Acceleration ACCELERATION acceleration: Vec2, of [all camera] {}
                /// The share of its speed that a `bounce` gives back.
                Restitution RESTITUTION restitution: f64, of [all] {}
                /// Its weight in `bounce a, b`.
                Mass MASS mass: f64, of [all] {}
                /// A number for the program's own use.
                Value VALUE value: f64, of [all] {}
                /// Of a circle.
                Radius RADIUS radius: f64, of [circle] {}
                /// Of an ellipse, rect or image. That of a text or grid can be read.
                Size SIZE size: Vec2, of [ellipse rect image] reads [text grid] {}
                /// The first half of `size`.
                Width WIDTH width: f64, of [ellipse rect image] reads [text grid] {}
                /// The second half of `size`.
                Height HEIGHT height: f64, of [ellipse rect image] reads [text grid] {}
                /// The radius of a rect's corners.
                Corner CORNER corner: f64, of [rect] {}
                /// What a text says.
                Text TEXT text: String, of [text] {}
                /// The height of a text's em, in pixels.
                FontSize FONT_SIZE font_size: f64, of [text] {}
                /// The font of a text.
                Font FONT font: Font, of [text] {}
                /// How the lines of a text line up.
                Align ALIGN align: Align, of [text] {}
                /// The width at which a text breaks its lines; 0 for none.
                Wrap WRAP wrap: f64, of [text] {}
                /// The file or bytes of an image.
                Source SOURCE source: ImageSource, of [image] {}
                /// The columns and rows of an image that is a sprite sheet.
                Sheet SHEET sheet: Vec2, of [image] {}
                /// Which picture of a sprite sheet shows, row by row from 0, wrapping round.
                Frame FRAME frame: f64, of [image] {}
                /// Whether an image's pixels are blended or stay square.
                Smooth SMOOTH smooth: bool, of [image] {}
                /// The values that a grid shows.
                Cells CELLS cells: Cells, of [grid] {}
                /// The side of a grid's squares.
                CellSize CELL_SIZE cell_size: f64, of [grid] {}
                /// The space between a grid's squares.
                Gap GAP gap: f64, of [grid] {}
                /// The colour of each value in a grid; higher values take the last.
                Palette PALETTE palette: Vec<Color>, of [grid] {}
                /// Where a line starts.
                From FROM from: Vec2, of [line] {}
                /// Where a line ends.
                To TO to: Vec2, of [line] {}
                /// Which ends of a line or a path have a head.
                Arrow ARROW arrow: Arrow, of [line path] {}
                /// The corners of a polygon or path.
                Points POINTS points: Vec<Vec2>, of [polygon path] {}
                /// A path as SVG path data.
                Svg SVG svg: String, of [path] {}
                /// How much the camera magnifies.
                Zoom ZOOM zoom: f64, of [camera] {}
                /// The least x of the shape, in its parent's space. Read only.
                Left LEFT left: f64, of [] reads [all] {}
                /// The greatest x of the shape, in its parent's space. Read only.
                Right RIGHT right: f64, of [] reads [all] {}
                /// The least y of the shape, in its parent's space. Read only.
                Top TOP top: f64, of [] reads [all] {}
                /// The greatest y of the shape, in its parent's space. Read only.
                Bottom BOTTOM bottom: f64, of [] reads [all] {}
                /// Whether it is added and not removed. Read only.
                OnCanvas ON_CANVAS on_canvas: bool, of [] reads [all] {}
            }
            $($rest)*
        }
    };
}

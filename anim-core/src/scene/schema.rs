//! The one table of value types, kinds of shape and properties.

/// Calls the macro in brackets with the table, and then the rest of the tokens.
///
/// `animation!` hands it to the procedural macro, which reads all but what is in a row's braces.
///
/// A kind is the type in its braces, from the file of its name in `kinds/`. A large one goes
/// `in Arc`, which keeps every node small. One that needs a cargo feature names it after `with`.
///
/// A property can be set on the kinds after `of`, and only read on those after `reads`. `all` is
/// every kind, and not the camera. Its braces start with where it is stored:
///
/// | Storage | |
/// |---|---|
/// | `sparse(default)` | costs nothing until a shape sets it; the choice for a new property |
/// | `inline = default` | a field of every `Node`, for what each frame reads of each shape |
/// | `field` | the field of that name in each of its kinds |
/// | `methods(get, set)` | behind methods of each of its kinds |
/// | `half(Prop, Axis)` | one half of a vector property |
/// | `computed(get)` | nowhere: it follows from the scene. The kinds that can set it need `computed(get, set)` |
///
/// Any of these may follow, in this order:
///
/// | Clause | |
/// |---|---|
/// | `changes [aspects]` | what a write invalidates; see `Aspects` |
/// | `needs [aspects]` | which binds are evaluated before a read, besides its own |
/// | `checked_by (function)` | refuses or normalises a value before it is stored |
/// | `has_halves (false)` | for a vector whose x and y cannot be set apart |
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
                Color(Color) "a plain colour, such as `RED` or `hex(\"#ff8800\")`";
                Text(String) "text, such as `\"Hello\"` or `format!(\"{score}\")`";
                Numbers(Vec<f64>) "a list of lengths, such as `[6, 4]`";
                Points(Vec<Vec2>) "a list of points, such as `[(0, 0), (40, 0), (20, 30)]`";
                Colors(Vec<Color>) "a list of colours, such as `[WHITE, BLACK]`";
                Cells(Cells) "a value such as `Cells::new(10, 20)`";
                Parent(Option<ShapeRef>) "a group or another shape";
                Anchor(Anchor) "a value such as `Anchor::TopLeft`";
                Align(Align) "a value such as `Align::Left`";
                Arrow(Arrow) "a value such as `Arrow::End`";
                Font(Font) "a value such as `\"fonts/serif.ttf\"`";
                Source(Source) "a value such as `\"ship.png\"`";
                Matrix(Matrix) "a value such as `Matrix::new(1, 0.5, 0, 1)`";
                Cap(Cap) "a value such as `Cap::Round`";
                Join(Join) "a value such as `Join::Round`";
                FillRule(FillRule) "a value such as `FillRule::EvenOdd`";
                Blend(Blend) "a value such as `Blend::Multiply`";
                MaskMode(MaskMode) "a value such as `MaskMode::Luminance`";
                Layout(Layout) "a value such as `Layout::Row` or `Layout::Grid(3)`";
                Labels(Labels) "`true`, `false`, or a list such as `[\"Mon\", \"Tue\"]` or `[(PI, \"π\")]`";
                Link(Link) "a value such as `Link::Rod`";
                Kind(Kind) "a value such as `Kind::Circle`";
                Outline(Outline) "an outline, such as `ball.outline`";
            }
            kinds {
                /// Has `radius`.
                Circle circle { Circle }
                /// Has `size`, `width` and `height`.
                Ellipse ellipse { Ellipse }
                /// Has `size`, `width`, `height` and `corner`.
                Rect rect { Rect }
                /// Has `text`, `font_size`, `font`, `font_weight`, `align`, `wrap` and more.
                Text text { Text in Arc }
                /// Has `source`, `size`, `sheet`, `frame`, `smooth` and `tint`.
                Image image { Sprite in Arc }
                /// Has `cells`, `cell_size`, `gap` and `palette`, and as a tile map `source`, `sheet` and `solid`.
                Grid grid { Grid in Arc }
                /// Has `from`, `to`, `bend` and `arrow`.
                Line line { Line }
                /// Has `points`, and is closed.
                Polygon polygon { Polygon }
                /// Has `points`, `svg` or `outline`, and `arrow`. It may be open.
                Path path { Path }
                /// Has the shapes that name it as their `parent`, and may have a `layout` for them.
                Group group { Group }
                /// Has `size`, `corner`, `target` and `zoom`, and shows the world.
                View view { Viewport in Arc }
                /// Has `source` and `size`, and the parts of that SVG file as its members.
                Svg svg with svg { Artwork in Arc }
                /// Has `tex`, `font_size` and `font`.
                Math math with math { Math in Arc }
                /// Has `text`, `language`, `line_numbers`, `focus` and `dark`, and the font of a text.
                Code code with code { Code in Arc }
                /// Some letters of a text, a formula or code. It is taken from that, and not declared.
                Part part { Part in Arc }
                /// Has `x_range`, `y_range`, `size` and more, and functions can be plotted on it.
                Axes axes { Chart in Arc }
                /// Has `from`, `to`, `depth`, `gap` and `tip`.
                Brace brace { Brace in Arc }
                /// Has `radius`, `inner_radius`, `start_angle`, `end_angle`, `gap` and `tip`.
                Sector sector { Sector }
                /// Has `link`, `body`, `other`, `from`, `to` and more.
                Joint joint with physics { Joint in Arc }
                /// Has `source`, `volume`, `pan`, `pitch` and `looped`. It is heard, and not seen.
                Sound sound with sound { Sound in Arc }
            }
            properties {
                /// Where it is in its parent's space.
                Pos POS pos: Vec2, of [all camera] { inline = Vec2::ZERO, changes [POSITION] }
                /// The x of `pos`.
                X X x: f64, of [all camera] { half(Pos, X) }
                /// The y of `pos`.
                Y Y y: f64, of [all camera] { half(Pos, Y) }
                /// Radians clockwise about `pos`.
                Rotation ROTATION rotation: f64, of [all camera] { inline = 0.0, changes [AXES] }
                /// How many times its own size it is drawn, stroke included.
                Scale SCALE scale: f64, of [all] { inline = 1.0, changes [AXES] }
                /// A scale along its own x axis alone, on top of `scale`. Below 0 it is mirrored.
                ScaleX SCALE_X scale_x: f64, of [all] { sparse(1.0), changes [AXES] }
                /// A scale along its own y axis alone, on top of `scale`. Below 0 it is mirrored.
                ScaleY SCALE_Y scale_y: f64, of [all] { sparse(1.0), changes [AXES] }
                /// A linear map of its own space, which acts before its scales and its `rotation`.
                Matrix MATRIX matrix: Matrix, of [all] {
                    sparse(Matrix::IDENTITY), changes [AXES], checked_by (finite_matrix)
                }
                /// How far its picture is shifted in its parent's space. Its edges and its contacts stay put.
                Offset OFFSET offset: Vec2, of [all camera] { sparse(Vec2::ZERO), changes [EFFECTS] }
                /// How many times as large its picture is, about the middle of its box. Its edges and its contacts stay put.
                Swell SWELL swell: f64, of [all] { sparse(1.0), changes [EFFECTS] }
                /// From 0 (unseen) to 1. A group fades as one picture.
                Opacity OPACITY opacity: f64, of [all] { inline = 1.0 }
                /// Higher is drawn above its siblings.
                Z Z z: f64, of [all] { inline = 0.0 }
                /// Whether it is drawn. A hidden shape still collides.
                Visible VISIBLE visible: bool, of [all] { inline = true }
                /// The group or other shape that it is in.
                Parent PARENT parent: Option<ShapeRef>, of [all] {
                    computed(|view, id| view.scene().parent_handle(id)), changes [AXES]
                }
                /// Whether it is pinned to the screen, out of the camera's reach.
                Fixed FIXED fixed: bool, of [all] { inline = false, changes [AXES] }
                /// The point of its box that sits at `pos`.
                Anchor ANCHOR anchor: Anchor, of [circle ellipse rect text image grid group view svg math code axes] {
                    inline = Anchor::Center, changes [FORM]
                }
                /// The paint of its inside. A group's goes to the members that have none.
                Fill FILL fill: Paint, of [all] { inline = TRANSPARENT.into(), checked_by (sound_stops) }
                /// Which parts of an outline that crosses itself are inside.
                FillRule FILL_RULE fill_rule: FillRule, of [all] {
                    sparse(FillRule::NonZero), changes [FORM]
                }
                /// The paint of its outline. A group's goes to the members that have none.
                Stroke STROKE stroke: Paint, of [all] { inline = TRANSPARENT.into(), checked_by (sound_stops) }
                /// The width of its outline.
                StrokeWidth STROKE_WIDTH stroke_width: f64, of [all] { inline = 2.0 }
                /// Lengths of dashes and gaps in turn; empty for a solid outline.
                Dash DASH dash: Vec<f64>, of [all] { sparse(Vec::new()), checked_by (dash_lengths) }
                /// How far into the pattern of `dash` the outline starts.
                DashOffset DASH_OFFSET dash_offset: f64, of [all] { sparse(0.0) }
                /// How its stroke and each dash end.
                Cap CAP cap: Cap, of [all] { sparse(Cap::Butt) }
                /// How its stroke goes round a corner.
                Join JOIN join: Join, of [all] { sparse(Join::Miter) }
                /// The longest pointed corner, in widths of the stroke. A longer one is bevelled.
                MiterLimit MITER_LIMIT miter_limit: f64, of [all] { sparse(4.0) }
                /// How much of the outline is drawn, from 0 to 1.
                Draw DRAW draw: f64, of [all] { inline = 1.0 }
                /// Where along the outline the drawn part starts, from 0 to 1.
                DrawFrom DRAW_FROM draw_from: f64, of [all] { sparse(0.0), changes [EFFECTS] }
                /// A shape outside whose outline nothing of it shows.
                Clip CLIP clip: Option<ShapeRef>, of [all] {
                    sparse(None), changes [EFFECTS], checked_by (not_the_camera)
                }
                /// A shape whose picture says how much of it shows.
                Mask MASK mask: Option<ShapeRef>, of [all] {
                    sparse(None), changes [EFFECTS], checked_by (not_the_camera)
                }
                /// What of its `mask` counts.
                MaskMode MASK_MODE mask_mode: MaskMode, of [all] { sparse(MaskMode::Alpha) }
                /// The standard deviation of a Gaussian blur, in its own pixels.
                Blur BLUR blur: f64, of [all] { sparse(0.0), changes [EFFECTS] }
                /// The colour of its shadow.
                Shadow SHADOW shadow: Color, of [all] { sparse(TRANSPARENT), changes [EFFECTS] }
                /// Where its shadow falls. It grows with the shape, and does not turn with it.
                ShadowOffset SHADOW_OFFSET shadow_offset: Vec2, of [all] { sparse(Vec2::ZERO) }
                /// The `blur` of its shadow.
                ShadowBlur SHADOW_BLUR shadow_blur: f64, of [all] { sparse(0.0) }
                /// How its colours combine with those behind it.
                Blend BLEND blend: Blend, of [all] { sparse(Blend::Normal), changes [EFFECTS] }
                /// Whether the `blend` of its members reaches only each other.
                Isolate ISOLATE isolate: bool, of [all] { sparse(false), changes [EFFECTS] }
                /// Whether its edges, and those of all that is in it, lie on whole pixels of the output.
                Snap SNAP snap: bool, of [all camera] { sparse(false), changes [EFFECTS] }
                /// Pixels a second, while a `move` runs.
                Velocity VELOCITY velocity: Vec2, of [all camera] { inline = Vec2::ZERO, changes [VELOCITY] }
                /// The change of velocity a second, while a `move` runs.
                Acceleration ACCELERATION acceleration: Vec2, of [all camera] {
                    inline = Vec2::ZERO, changes [ACCELERATION]
                }
                /// The share of its speed that a `bounce` gives back.
                Restitution RESTITUTION restitution: f64, of [all] { inline = 1.0 }
                /// Its weight in `bounce a, b` and in `simulate`.
                Mass MASS mass: f64, of [all] { inline = 1.0 }
                /// Radians a second, clockwise, while a `move` or `simulate` runs. Of a motor, that of its `body`.
                Spin SPIN spin: f64, of [all] { sparse(0.0), changes [FORCES] }
                /// The rate at which its velocity and its spin die away. Of a spring, 1 is critical.
                Damping DAMPING damping: f64, of [all camera] { sparse(0.0), changes [FORCES], checked_by (|it| not_negative("damping", it)) }
                /// An acceleration that each of its members has besides its own.
                Gravity GRAVITY gravity: Vec2, of [group] { sparse(Vec2::ZERO), changes [FORCES] }
                /// How it grips in `simulate`.
                Friction FRICTION friction: f64, of [all] { sparse(0.6), checked_by (|it| not_negative("friction", it)) }
                /// The steepest ground that it stands on in `move … against`, in radians.
                MaxSlope MAX_SLOPE max_slope: f64, of [all] { sparse(50_f64.to_radians()), checked_by (less_than_upright) }
                /// The highest step that it walks up or down in `move … against`.
                StepHeight STEP_HEIGHT step_height: f64, of [all] { sparse(0.0), checked_by (|it| not_negative("step_height", it)) }
                /// Whether what moves against it, or against what is in it, is stopped only from above.
                OneWay ONE_WAY one_way: bool, of [all] { sparse(false) }
                /// Whether it stands on what it moves against. Read only.
                Grounded GROUNDED grounded: bool, of [] reads [all] { sparse(false) }
                /// Whether it is against a wall in `move … against`. Read only.
                OnWall ON_WALL on_wall: bool, of [] reads [all] { sparse(false) }
                /// Whether it is against a ceiling in `move … against`. Read only.
                OnCeiling ON_CEILING on_ceiling: bool, of [] reads [all] { sparse(false) }
                /// Whether it has no room between what it moves against. Read only.
                Crushed CRUSHED crushed: bool, of [] reads [all] { sparse(false) }
                /// Whether a body, or all of a group, has come to rest in `simulate`. Read only.
                Asleep ASLEEP asleep: bool, of [] reads [all] { sparse(false) }
                /// How a joint holds.
                Link LINK link: Link, of [joint] { field, changes [FORM] }
                /// The shape that a joint holds.
                Body BODY body: Option<ShapeRef>, of [joint] { sparse(None), changes [FORM], checked_by (not_the_camera) }
                /// What a joint holds its `body` to; with `None`, to its own space.
                Other OTHER other: Option<ShapeRef>, of [joint] { sparse(None), changes [FORM], checked_by (not_the_camera) }
                /// The length of a rod, or of a spring at rest; 0 for what it is when the joint takes hold.
                Length LENGTH length: f64, of [joint] { field, checked_by (|it| not_negative("length", it)) }
                /// How many times a second a spring swings.
                Frequency FREQUENCY frequency: f64, of [joint] { field, checked_by (|it| not_negative("frequency", it)) }
                /// The most torque that a motor can give.
                Torque TORQUE torque: f64, of [joint] { field, checked_by (|it| not_negative("torque", it)) }
                /// Whether it, and all that is in it, counts for `hits` and `touches`.
                Collides COLLIDES collides: bool, of [all] { sparse(true) }
                /// A number for the program's own use.
                Value VALUE value: f64, of [all] { sparse(0.0) }
                /// The radius of a circle or a sector.
                Radius RADIUS radius: f64, of [circle sector] { field, changes [FORM] }
                /// The radius of the hole in a sector. If it equals `radius`, only the arc is left.
                InnerRadius INNER_RADIUS inner_radius: f64, of [sector] { field, changes [FORM] }
                /// Where a sector begins, in radians clockwise from the x axis.
                StartAngle START_ANGLE start_angle: f64, of [sector] { field, changes [FORM] }
                /// Where a sector ends, in radians clockwise from the x axis.
                EndAngle END_ANGLE end_angle: f64, of [sector] { field, changes [FORM] }
                /// The width and height of an ellipse, rect, image, view, SVG file or axes. Those of lettering, a grid or a group can be read.
                Size SIZE size: Vec2, of [ellipse rect image view svg axes] reads [text grid group math code part] {
                    computed(|view, id| shape_size(view, id), |kind, size, axes| Ok(kind.set_size(size, axes))),
                    changes [FORM], needs [CONTENT]
                }
                /// The x of `size`.
                Width WIDTH width: f64, of [ellipse rect image view svg axes] reads [text grid group math code part] { half(Size, X) }
                /// The y of `size`.
                Height HEIGHT height: f64, of [ellipse rect image view svg axes] reads [text grid group math code part] { half(Size, Y) }
                /// The radius of the corners of a rect or a view.
                Corner CORNER corner: f64, of [rect view] { field, changes [FORM] }
                /// What a text or a piece of code says. That of a part can be read.
                Text TEXT text: String, of [text code] reads [part] {
                    methods(|kind| kind.text().to_owned(), |kind, text, _| kind.set_text(text)),
                    changes [CONTENT], needs [EXCERPT]
                }
                /// The source of a formula.
                Tex TEX tex: String, of [math] {
                    methods(|kind| kind.text().to_owned(), |kind, tex, _| kind.set_text(tex)),
                    changes [CONTENT]
                }
                /// The height of an em, in pixels.
                FontSize FONT_SIZE font_size: f64, of [text math code axes] {
                    methods(|kind| kind.font_size(), |kind, size, _| kind.set_font_size(size)),
                    changes [CONTENT]
                }
                /// The font of its letters. A formula takes from it only those that TeX's fonts lack.
                Font FONT font: Font, of [text math code axes] {
                    methods(|kind| kind.style().font().clone(), |kind, font, _| kind.set_font(&font)),
                    changes [CONTENT]
                }
                /// From 100 for thin to 900 for black, where 400 is regular and 700 is bold.
                FontWeight FONT_WEIGHT font_weight: f64, of [text code] {
                    methods(|kind| kind.font_weight(), |kind, weight, _| kind.set_font_weight(weight)),
                    changes [CONTENT]
                }
                /// Whether its letters lean.
                Italic ITALIC italic: bool, of [text code] {
                    methods(|kind| kind.style().is_italic(), |kind, is_italic, _| kind.set_italic(is_italic)),
                    changes [CONTENT]
                }
                /// From one baseline to the next, as a multiple of `font_size`.
                LineHeight LINE_HEIGHT line_height: f64, of [text code] {
                    methods(|kind| kind.style().line_height(), |kind, height, _| kind.restyle(|it| &mut it.line_height, Some(height))),
                    changes [CONTENT]
                }
                /// The pixels that are added between letters.
                LetterSpacing LETTER_SPACING letter_spacing: f64, of [text code] {
                    methods(|kind| kind.style().letter_spacing, |kind, gap, _| kind.restyle(|it| &mut it.letter_spacing, gap)),
                    changes [CONTENT]
                }
                /// Whether all digits have one width.
                Tabular TABULAR tabular: bool, of [text] {
                    methods(|kind| kind.style().is_tabular, |kind, is_on, _| kind.restyle(|it| &mut it.is_tabular, is_on)),
                    changes [CONTENT]
                }
                /// How the lines of a text line up.
                Align ALIGN align: Align, of [text] {
                    methods(|kind| kind.style().align, |kind, align, _| kind.restyle(|it| &mut it.align, align)),
                    changes [CONTOUR], checked_by (sideways)
                }
                /// The width at which a text breaks its lines; 0 for none.
                Wrap WRAP wrap: f64, of [text] {
                    methods(|kind| kind.style().wrap, |kind, wrap, _| kind.restyle(|it| &mut it.wrap, wrap)),
                    changes [CONTENT]
                }
                /// What code is highlighted as: a name or a file's ending. Empty for plain text.
                Language LANGUAGE language: String, of [code] {
                    methods(|kind| kind.content().language_name.clone(), |kind, name, _| kind.set_language(name)),
                    changes [CONTOUR]
                }
                /// Whether the lines of code are numbered.
                LineNumbers LINE_NUMBERS line_numbers: bool, of [code] {
                    methods(|kind| kind.content().has_line_numbers, |kind, is_on, _| Ok(kind.set_line_numbers(is_on))),
                    changes [CONTENT]
                }
                /// The first and the last line of code that are not dimmed, counted from 1.
                Focus FOCUS focus: Vec2, of [code] {
                    methods(|kind| kind.focus(), |kind, focus, axes| Ok(kind.set_focus(focus, axes))),
                    needs [CONTENT]
                }
                /// Whether code has the colours for a dark background. Until it is set, it follows the canvas's.
                Dark DARK dark: bool, of [code] {
                    methods(|kind| kind.is_dark(), |kind, is_dark, _| Ok(kind.set_dark(is_dark)))
                }
                /// From 0 to 1: how far its `fill` replaces the colours of highlighting and of `\color`.
                Recolor RECOLOR recolor: f64, of [text math code part] { sparse(0.0), changes [EFFECTS] }
                /// What an image or an `svg` shows, the tiles of a grid, or what a sound plays.
                Source SOURCE source: Source, of [image svg grid sound] {
                    methods(|kind| kind.source()?.clone(), |kind, source, _| kind.set_source(source)),
                    changes [CONTENT SOUND]
                }
                /// How many times the level of its source a sound has.
                Volume VOLUME volume: f64, of [sound] { field, changes [SOUND], checked_by (not_deafening) }
                /// Where a sound is heard, from -1 for the left alone to 1 for the right.
                Pan PAN pan: f64, of [sound] { field, changes [SOUND] }
                /// How many times as fast and as high a sound plays.
                Pitch PITCH pitch: f64, of [sound] { field, changes [SOUND], checked_by (ratio_of_speeds) }
                /// Whether a sound starts again at its end.
                Looped LOOPED looped: bool, of [sound] { field, changes [SOUND] }
                /// The seconds in the source of a sound. Read only.
                Duration DURATION duration: f64, of [] reads [sound] {
                    methods(|kind| kind.duration(), |_kind, _, _| Ok(())), needs [CONTENT]
                }
                /// How many seconds of its source a sound has played. Read only.
                Elapsed ELAPSED elapsed: f64, of [] reads [sound] {
                    methods(|kind| kind.elapsed(), |_kind, _, _| Ok(())), needs [CONTENT]
                }
                /// Whether a sound has played to its end, or has been removed. Read only.
                Ended ENDED ended: bool, of [] reads [sound] {
                    methods(|kind| kind.ended(), |_kind, _, _| Ok(())), needs [CONTENT]
                }
                /// The level of the source of a sound now, from 0 to 1, whatever its `volume`. Read only.
                Loudness LOUDNESS loudness: f64, of [] reads [sound] {
                    methods(|kind| kind.loudness(), |_kind, _, _| Ok(())), needs [CONTENT]
                }
                /// The columns and rows of a sprite sheet.
                Sheet SHEET sheet: Vec2, of [image grid] {
                    methods(|kind| kind.sheet(), |kind, sheet, _| kind.set_sheet(sheet)),
                    changes [CONTENT], has_halves (false)
                }
                /// Which picture of a sprite sheet or an animated file shows, from 0, wrapping round.
                Frame FRAME frame: f64, of [image] { field }
                /// How many pictures `frame` chooses from. Read only.
                FrameCount FRAME_COUNT frame_count: f64, of [] reads [image] {
                    methods(|kind| kind.frame_count() as f64, |_kind, _, _| Ok(())), needs [CONTENT]
                }
                /// The colour that an image's own are multiplied by.
                Tint TINT tint: Color, of [image grid] { field }
                /// Whether an image's pixels are blended or stay square.
                Smooth SMOOTH smooth: bool, of [image grid] { field }
                /// The values that a grid shows.
                Cells CELLS cells: Cells, of [grid] { field, changes [CONTENT] }
                /// The side of a grid's squares.
                CellSize CELL_SIZE cell_size: f64, of [grid] {
                    methods(|kind| kind.cell_size, |kind, size, _| Ok(kind.set_cell_size(size))), changes [CONTENT]
                }
                /// The values whose cells collide, in place of a grid's box.
                Solid SOLID solid: Vec<f64>, of [grid] { field, changes [CONTENT], checked_by (values_of_cells) }
                /// The space between a grid's squares, or between the members of a layout. Also that before a `tip`.
                Gap GAP gap: f64, of [grid group brace sector] { field, changes [CONTENT] }
                /// How a group places its members.
                Layout LAYOUT layout: Layout, of [group] {
                    sparse(Layout::None), changes [FORM], checked_by (has_columns)
                }
                /// The space around the members of a layout, or between a shape and what it is `around`.
                Padding PADDING padding: f64, of [group rect ellipse] { sparse(0.0) }
                /// How the members of a layout line up across it, or in their cells.
                AlignItems ALIGN_ITEMS align_items: Align, of [group] { sparse(Align::Center) }
                /// The seconds that the members of a layout take to glide to new places.
                Reflow REFLOW reflow: f64, of [group] { sparse(0.0) }
                /// Lower comes first in a layout. Among equals the oldest does.
                Order ORDER order: f64, of [all] { sparse(0.0) }
                /// A shape that it keeps around, whatever its own `pos` and `size` were.
                Around AROUND around: Option<ShapeRef>, of [rect ellipse] {
                    sparse(None), checked_by (not_the_camera)
                }
                /// The colour of each value in a grid; higher values take the last.
                Palette PALETTE palette: Vec<Color>, of [grid] { field }
                /// Where a line or a brace starts, or where on its `body` a joint is.
                From FROM from: Vec2, of [line brace joint] { field, changes [ENDS] }
                /// Where a line or a brace ends, or where on its `other` a joint is.
                To TO to: Vec2, of [line brace joint] { field, changes [ENDS] }
                /// The radians that a line turns through, clockwise, as an arc between its ends.
                Bend BEND bend: f64, of [line] { field, changes [FORM], checked_by (less_than_a_turn) }
                /// From the ends of a brace to its point.
                Depth DEPTH depth: f64, of [brace] {
                    methods(|kind| kind.depth(), |kind, depth, _| Ok(kind.depth = Some(depth))), changes [FORM], needs [ENDS]
                }
                /// Where the label of a brace or a sector goes, in its parent's space. Read only.
                Tip TIP tip: Vec2, of [] reads [brace sector] {
                    computed(|view, id| tip_of(view.node(id))), needs [GEOMETRY]
                }
                /// Which ends of a line, a path or each of the axes have a head.
                Arrow ARROW arrow: Arrow, of [line path axes] { field }
                /// The values at the two ends of the x axis. Axes that name only the other range are a number line.
                XRange X_RANGE x_range: Vec2, of [axes] {
                    methods(|kind| kind.x().range.unwrap_or_default(), |kind, range, ends| kind.set_range(Direction::X, range, ends)),
                    changes [FORM]
                }
                /// Whether equal ratios are equally far apart along the x axis.
                XLog X_LOG x_log: bool, of [axes] {
                    methods(|kind| kind.x().is_log, |kind, is_log, _| kind.change(Direction::X, |it| it.is_log = is_log)),
                    changes [FORM]
                }
                /// From one tick of the x axis to the next; 0 for round steps that suit the range.
                XStep X_STEP x_step: f64, of [axes] {
                    methods(|kind| kind.x().step, |kind, step, _| kind.change(Direction::X, |it| it.step = step)),
                    changes [CONTENT]
                }
                /// What the ticks of the x axis are labelled with.
                XLabels X_LABELS x_labels: Labels, of [axes] {
                    methods(|kind| kind.x().labels.clone(), |kind, labels, _| kind.change(Direction::X, |it| it.labels = labels)),
                    changes [CONTENT]
                }
                /// How far the labels of the x axis are moved from their usual places.
                XLabelOffset X_LABEL_OFFSET x_label_offset: Vec2, of [axes] {
                    methods(|kind| kind.x().label_offset, |kind, offset, axes| kind.change(Direction::X, |it| it.label_offset = axes.merge(it.label_offset, offset))),
                    changes [CONTENT]
                }
                /// The name of the x axis. Between two `$` it is a formula.
                XTitle X_TITLE x_title: String, of [axes] {
                    methods(|kind| kind.x().title.clone(), |kind, title, _| kind.change(Direction::X, |it| it.title = title)),
                    changes [CONTENT]
                }
                /// The values at the two ends of the y axis. Axes that name only the other range are a number line.
                YRange Y_RANGE y_range: Vec2, of [axes] {
                    methods(|kind| kind.y().range.unwrap_or_default(), |kind, range, ends| kind.set_range(Direction::Y, range, ends)),
                    changes [FORM]
                }
                /// Whether equal ratios are equally far apart along the y axis.
                YLog Y_LOG y_log: bool, of [axes] {
                    methods(|kind| kind.y().is_log, |kind, is_log, _| kind.change(Direction::Y, |it| it.is_log = is_log)),
                    changes [FORM]
                }
                /// From one tick of the y axis to the next; 0 for round steps that suit the range.
                YStep Y_STEP y_step: f64, of [axes] {
                    methods(|kind| kind.y().step, |kind, step, _| kind.change(Direction::Y, |it| it.step = step)),
                    changes [CONTENT]
                }
                /// What the ticks of the y axis are labelled with.
                YLabels Y_LABELS y_labels: Labels, of [axes] {
                    methods(|kind| kind.y().labels.clone(), |kind, labels, _| kind.change(Direction::Y, |it| it.labels = labels)),
                    changes [CONTENT]
                }
                /// How far the labels of the y axis are moved from their usual places.
                YLabelOffset Y_LABEL_OFFSET y_label_offset: Vec2, of [axes] {
                    methods(|kind| kind.y().label_offset, |kind, offset, axes| kind.change(Direction::Y, |it| it.label_offset = axes.merge(it.label_offset, offset))),
                    changes [CONTENT]
                }
                /// The name of the y axis. Between two `$` it is a formula.
                YTitle Y_TITLE y_title: String, of [axes] {
                    methods(|kind| kind.y().title.clone(), |kind, title, _| kind.change(Direction::Y, |it| it.title = title)),
                    changes [CONTENT]
                }
                /// Whether axes have a faint line across them at each tick.
                GridLines GRID_LINES grid_lines: bool, of [axes] { field }
                /// The corners of a polygon or path.
                Points POINTS points: Vec<Vec2>, of [polygon path] {
                    methods(|kind| kind.points().to_vec(), |kind, points, _| Ok(kind.set_points(points))),
                    changes [CONTOUR], needs [CONTOUR]
                }
                /// A path as SVG path data.
                Svg SVG svg: String, of [path] {
                    methods(|kind| kind.svg(), |kind, data, _| kind.set_svg(&data)),
                    changes [CONTOUR], needs [CONTOUR]
                }
                /// Its outline in its own space, and for a group that of all its members. A path can be given one.
                Outline OUTLINE outline: Outline, of [path] reads [all] {
                    computed(|view, id| outline_of(view, id), |kind, outline, _| Ok(kind.set_outline(&outline))),
                    changes [CONTOUR], needs [OUTLINE]
                }
                /// Whether it collides by its outline alone, so that things can bounce inside it.
                Hollow HOLLOW hollow: bool, of [circle ellipse rect polygon path] {
                    sparse(false), changes [FORM]
                }
                /// The point of the world that is in the middle of a view.
                Target TARGET target: Vec2, of [view] { field }
                /// How much the camera or a view magnifies.
                Zoom ZOOM zoom: f64, of [camera view] { field, changes [AXES] }
                /// What is behind all shapes. Programs write it as `canvas.background`.
                Background BACKGROUND background: Color, of [camera] { field }
                /// The least x of the shape, in its parent's space. A write moves it.
                Left LEFT left: f64, of [all] {
                    computed(|view, id| view.bounds(id).min.x), needs [X AXES OUTLINE]
                }
                /// The greatest x of the shape, in its parent's space. A write moves it.
                Right RIGHT right: f64, of [all] {
                    computed(|view, id| view.bounds(id).max.x), needs [X AXES OUTLINE]
                }
                /// The least y of the shape, in its parent's space. A write moves it.
                Top TOP top: f64, of [all] {
                    computed(|view, id| view.bounds(id).min.y), needs [Y AXES OUTLINE]
                }
                /// The greatest y of the shape, in its parent's space. A write moves it.
                Bottom BOTTOM bottom: f64, of [all] {
                    computed(|view, id| view.bounds(id).max.y), needs [Y AXES OUTLINE]
                }
                /// Where its `pos` is in the world. A write moves it.
                WorldPos WORLD_POS world_pos: Vec2, of [all camera] {
                    computed(|view, id| view.world_pos(id)), needs [X Y], has_halves (false)
                }
                /// What sort of shape it is. Read only.
                Kind KIND kind: Kind, of [] reads [all] {
                    computed(|view, id| view.node(id).geometry.kind().unwrap_or(Kind::Group))
                }
                /// Whether it is added and not removed. Read only.
                OnCanvas ON_CANVAS on_canvas: bool, of [] reads [all] {
                    computed(|view, id| view.node(id).on_canvas)
                }
                /// Whether the topmost shape that shows under the pointer is it, or is in it. Read only.
                Hovered HOVERED hovered: bool, of [] reads [all] {
                    computed(|view, id| view.scene().pointer.is_over(view.scene(), id))
                }
            }
            $($rest)*
        }
    };
}

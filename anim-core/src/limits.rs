//! The sizes past which a run ends with an [`Error`](crate::Error). Later versions may raise them.

/// The longest side of a canvas, an exported frame or an image, in pixels.
pub const MAX_SIDE: u32 = 16_384;
/// The most shapes on the canvas at once, groups included.
pub const MAX_SHAPES: usize = 1_000_000;
/// The most tasks alive at once.
pub const MAX_TASKS: usize = 1_000_000;
/// The deepest that `play` calls, or groups, can be nested.
pub const MAX_NESTING: usize = 1_000;
/// The most commands that can run while less than a millisecond of the animation's time passes.
pub const MAX_COMMANDS_AT_ONCE: usize = 10_000_000;
/// The highest frame rate. The lowest is 1.
pub const MAX_FPS: u32 = 1_000;
/// The largest input file, in bytes.
pub const MAX_FILE_BYTES: u64 = 64 * 1024 * 1024;
/// The longest animation that is exported with no duration given, in seconds of its own time.
pub const MAX_EXPORT_SECONDS: u32 = 600;
/// The most cells in one [`Cells`](crate::Cells).
pub const MAX_CELLS: usize = 1 << 28;
/// The most contacts that can be due or foreseen at once.
pub const MAX_CONTACTS: usize = 2_000_000;
/// The most pixels in all the frames of an animated image.
pub const MAX_ANIMATED_PIXELS: usize = 1 << 27;
/// The most elements in an SVG file, with each `use`, marker, clip and pattern counted as often as it shows.
pub const MAX_SVG_ELEMENTS: usize = 200_000;
/// The most bytes in an SVG file and its images, with each `use`, marker, clip and pattern counted as often as it shows.
pub const MAX_SVG_BYTES: usize = 64 * 1024 * 1024;
/// The most attributes in an SVG file.
pub const MAX_SVG_ATTRIBUTES: usize = 3_000_000;
/// The most rules in the style sheets of an SVG file, unless each is for one plain class.
pub const MAX_SVG_RULES: usize = 5_000;
/// The deepest that the elements of an SVG file, and those that they refer to, can be nested.
pub const MAX_SVG_NESTING: usize = 100;
/// The longest chain of shapes that each are the `clip` or the `mask` of the one before.
pub const MAX_MASK_NESTING: usize = 6;
/// The longest source of a `math`, in bytes.
pub const MAX_TEX_BYTES: usize = 16 * 1024;
/// The most pairs of columns that an `alignat` in a formula can ask for.
pub const MAX_TEX_COLUMNS: usize = 1_000;
/// The longest text of a `code` that has a `language`, in bytes.
pub const MAX_CODE_BYTES: usize = 256 * 1024;
/// The longest line of such a text.
pub const MAX_CODE_LINE_BYTES: usize = 2048;
/// The longest text of a `code` that has no `language`, in bytes.
pub const MAX_PLAIN_CODE_BYTES: usize = 1024 * 1024;
/// The most pixels of the canvas that the blurs and shadows of one frame cover, each counted by its own box.
pub const MAX_BLURRED_PIXELS: u64 = 1 << 28;
/// The most members of a group that has a `layout`.
pub const MAX_LAYOUT_MEMBERS: usize = 10_000;
/// The most rectangles in the `bars` of axes.
pub const MAX_BARS: usize = 100_000;
/// The farthest that `simulate` follows a body from the origin of its group, along either axis.
pub const MAX_BODY_DISTANCE: f64 = 65_536.0;
/// The most bodies in one `simulate`.
pub const MAX_BODIES: usize = 100_000;
/// The most open sides of one map's solid tiles that can be near the bodies of a `simulate`.
pub const MAX_TILE_SIDES: usize = 1_000_000;
/// The longest sound, in seconds.
pub const MAX_SOUND_SECONDS: u32 = 24 * 60 * 60;
/// The most samples a second in a sound file.
pub const MAX_SAMPLE_RATE: u32 = 384_000;
/// The highest `volume`, and the highest `pitch`.
pub const MAX_SOUND_FACTOR: f64 = 16.0;
/// The most sounds that are heard at once. Past it there is no error: the one nearest to its end falls silent.
pub const MAX_VOICES: usize = 128;
/// The most bytes in all the files that are packed into a web page.
pub const MAX_PACKED_BYTES: u64 = 256 * 1024 * 1024;

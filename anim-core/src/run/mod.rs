//! Running a program. Each module imports only from those before it in this list:
//!
//! | Modules | Job |
//! |---|---|
//! | `listening` | which input the program wants |
//! | `clock`, `queue`, `input`, `hit`, `tween`, `warnings` | time, and the small data that the rest share |
//! | `variables`, `site` | scopes, values and their tweens |
//! | `drivers` | the motions, tweens and binds of shapes |
//! | `stage` | evaluates those, and is the one way to write to the scene |
//! | `physics` | takes poses and watches in, and hands hits out |
//! | `tasks`, `watches` | who runs next, and what each waits for |
//! | `interpreter` | the commands, and one frame |
//! | `recording`, `options`, `stepping`, `animation`, `inspect` | what users hold |
//! | `scene_marks`, `scene_search`, `excerpt`, `trace` | which scene plays when, one scene by itself, and a frame as JSON |

mod animation;
mod clock;
mod drivers;
mod excerpt;
mod hit;
mod input;
pub(crate) mod inspect;
mod interpreter;
mod listening;
mod options;
mod physics;
mod queue;
mod recording;
mod scene_marks;
mod scene_search;
mod site;
mod stage;
mod stepping;
mod tasks;
pub(crate) mod trace;
mod tween;
mod variables;
mod warnings;
mod watches;

pub use animation::Animation;
pub use input::Input;
#[cfg(feature = "validate")]
pub use interpreter::with_compiled_loops;
pub use interpreter::{Command, CommandKind, Each, Initializer, Pace, Script};
pub(crate) use listening::Interests;
pub use options::RunOptions;
pub use recording::Recording;
pub(crate) use scene_marks::{SceneMark, SceneMarks};
pub(crate) use scene_search::find_scene;
pub use stepping::Run;
pub use warnings::Warning;
pub(crate) use warnings::WarningLog;

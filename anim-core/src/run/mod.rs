//! The interpreter: the clock, tasks, events and motion.

mod calendar;
mod contact;
mod input;
pub(crate) mod inspect;
mod options;
mod recording;
mod stepping;
mod tasks;
mod world;

pub use input::Input;
pub use options::RunOptions;
pub use recording::Recording;
pub use stepping::Run;

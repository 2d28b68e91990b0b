//! Programs as data: what `animation!` builds, and what can be built by hand.

mod animation;
mod command;
mod command_kind;
mod condition;
mod context;
mod expr;
pub(crate) mod fault;
pub mod given;
mod place;
mod shape;
mod tween;
mod var;

pub use animation::{Animation, Canvas};
pub use command::Command;
pub(crate) use command_kind::Items;
pub use command_kind::{CommandKind, Each, Initializer, Pace};
pub(crate) use condition::Target;
pub use condition::{Condition, Edge, Party, Targets};
pub use context::Context;
pub(crate) use context::{Host, ListReading};
pub use expr::Expr;
pub use place::{Open, Place};
pub(crate) use place::{Root, Slot, Step, StepKey};
pub use shape::Shape;
pub use tween::{Binding, Tween, Tweenable};
pub(crate) use tween::{Blend, Goal};
pub use var::Var;
pub(crate) use var::{Name, Stored};

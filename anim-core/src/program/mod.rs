//! What commands are made of: expressions, variables, places, conditions and declarations of shapes.

mod binding;
mod canvas;
mod choice;
mod condition;
mod context;
mod copies;
mod expr;
pub(crate) mod fault;
pub mod given;
mod items;
mod place;
mod queries;
mod shape;
mod stretch;
mod tween;
mod var;

pub(crate) use binding::PartType;
pub use binding::{Unbinding, VariableBinding};
pub use canvas::Canvas;
pub(crate) use condition::Target;
pub use condition::{Condition, Edge, Party, Targets};
pub use context::Context;
pub(crate) use context::{Host, ListReading};
pub use copies::CopyReceipt;
pub(crate) use copies::VariableVersion;
pub use expr::Expr;
pub(crate) use items::Items;
pub use place::{Open, Place};
pub(crate) use place::{Root, Slot, Step, StepKey};
pub(crate) use queries::Queries;
pub use shape::Shape;
pub(crate) use stretch::{Lent, Stretch, StretchHost};
pub use tween::{Binding, Tween, Tweenable};
pub(crate) use tween::{Goal, GoalValue};
pub use var::Var;
pub(crate) use var::{Name, Stored};

//! What the macros' output is written in. None of it is for use by hand.
//!
//! A macro cannot see types, so wherever the meaning depends on one, the output uses autoref dispatch:
//! it calls a method that is inherent for the special case and a trait's for all else, and Rust prefers
//! the inherent one where it applies. Values are wrapped by methods too, not by functions, because a
//! method on an erroneous value silences the errors that would follow from it.

mod access;
mod batch;
mod binds;
mod build;
mod canvas;
mod coercion;
mod conversions;
mod givens;
mod iterators;
mod lists;
pub mod messages;
pub mod names;
pub mod parts;
mod references;
mod results;
mod shape_methods;
pub mod stretch;
mod wanted;

pub use access::{InPlace, Via, assign, foreign, never, open, peek, probe, read};
pub use anim_macros::{animation, properties, script};
pub use batch::{Answer, Batch, apart, arm};
pub use binds::{bind_field, bind_variable};
pub(crate) use build::for_the_caller;
pub use build::{
    canvas, collect, copy_receipt, detached, goal, list, located, name_for, name_for_item, reading,
    repeated, value_for, value_of, with_goal,
};
pub use canvas::with_background;
pub use coercion::{index, take, whole};
pub use iterators::{collected, steps};
pub use messages::{Clickable, ConvertsTo, GivesBack, Movable, Operator, Statement};
pub use references::parameter;
pub use wanted::{give_back, name_for_result, offered, play_as, returning_nothing, wanted};

pub use crate::Kind;
pub use crate::program::given::MouseField;
pub use crate::program::{
    Canvas, Condition, Context, Expr, Party, Place, Shape, Targets, Tween, Var,
};
pub use crate::run::{Animation, Command, Each, Pace};
pub use crate::scene::own::{OwnType, register};

/// The types of values, among all else that is public. The macro finds those of the schema here.
pub mod types {
    pub use crate::*;
}

/// The general case of each method that is chosen by autoref dispatch.
pub mod fallbacks {
    pub use super::access::{AnyBase as _, AnyPlace as _, AnyResult as _, Look as _};
    pub use super::coercion::{
        AnyArgument as _, AnyBare as _, AnyOwned as _, AnyValue as _, Computed as _, Pair as _,
        SmallOwned as _, Wrap as _,
    };
    pub use super::conversions::ConvertsTo as _;
    pub use super::givens::AnyCaptured as _;
    pub use super::iterators::{AnyCollected as _, ToConvert as _};
    pub use super::lists::{AnyIndexed as _, AnyVariable as _};
    pub use super::references::{AnyOperands as _, AnyPassed as _, ByValue as _, LeftOperand as _};
    pub use super::stretch::{AnyAt as _, AnyListed as _, AnyPasses as _, OfAList as _};
    pub use super::wanted::{AnyOffer as _, AnyWanted as _};
}

/// Builds an [`Animation`](crate::Animation) from a story.
///
/// The repository's `docs/language.md` is the index of the reference. `docs/tutorial-explainer.md` and
/// `docs/tutorial-game.md` teach the language.
///
/// ```
/// use anim_core::prelude::*;
/// let story = animation! {
///     canvas { size: (600, 400) }
///     let ball = circle { radius: 20, pos: (80, 100), fill: RED, velocity: (200, 0) };
///     move ball until ball hits edge.right;
///     tween ball.fill to BLUE over 500ms;
/// };
/// let mut run = story.start()?;
/// while run.step()? {}
/// assert_eq!(run.time(), (600.0 - 20.0 - 80.0) / 200.0 + 0.5);
/// # Ok::<(), anim_core::Error>(())
/// ```
#[macro_export]
macro_rules! animation {
    ($($story:tt)*) => {
        $crate::__with_schema! { [$crate::language::animation] $crate $($story)* }
    };
}

/// Builds a [`Command`](crate::Command) that an animation can `play`, so that Rust's functions are
/// the language's own. With `return value;` in it, it builds a [`Script`](crate::Script).
///
/// ```
/// use anim_core::prelude::*;
/// fn pulse(target: ShapeRef, size: f64) -> Command {
///     script! {
///         tween target.scale to size over 150ms;
///         tween target.scale to 1 over 150ms;
///     }
/// }
/// let story = animation! {
///     let dot = circle { pos: canvas.center };
///     play pulse(dot, 1.5);
/// };
/// ```
#[macro_export]
macro_rules! script {
    ($($story:tt)*) => {
        $crate::__with_schema! { [$crate::language::script] $crate $($story)* }
    };
}

/// Gives every shape properties of your own, each with a type and the value that it has at first.
///
/// They are in scope where the item is, and wherever a glob such as `use super::*` brings them. One that
/// has the name of a built-in property takes its place.
///
/// ```
/// use anim_core::prelude::*;
/// properties! { hp: f64 = 3.0, armed: bool = false }
///
/// let story = animation! {
///     let tower = rect { hp: 10 };
///     bind tower.height = 10 * tower.hp;
///     tween tower.hp to 0 over 2s;
/// };
/// ```
#[macro_export]
macro_rules! properties {
    ($($rows:tt)*) => {
        $crate::__with_schema! { [$crate::language::properties] $crate $($rows)* }
    };
}

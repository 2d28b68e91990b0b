use std::cell::OnceCell;

use super::{Claim, Expr, PartType, Place, Slot};
use crate::scene::{Outline, Value};
use crate::value::{Color, Ease, Matrix, Paint, Vec2};

/// The data of a `tween`: which places go where, over how long and how.
///
/// ```
/// use anim_core::{Command, Ease, Tween, Var};
/// let level: Var<f64> = Var::new("level");
/// let rise = Command::tween(Tween::over(1.5).to(level, 100.0).ease(Ease::OutBack));
/// ```
#[derive(Clone, Debug)]
pub struct Tween {
    pub(crate) goals: Vec<Expr<Goal>>,
    pub(crate) seconds: Expr<f64>,
    pub(crate) ease: Expr<Ease>,
}

#[derive(Clone)]
pub(crate) struct Goal {
    pub slot: Slot,
    pub to: GoalValue,
}

/// A value that a tween can pass through.
#[derive(Clone, Debug)]
pub enum GoalValue {
    Number(f64),
    Vector(Vec2),
    Paint(Paint),
    Matrix(Matrix),
    Outline(Outline),
}

/// A type that can be tweened: a number, a vector, a colour, a paint, a matrix or an outline.
/// Other crates cannot add to them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be tweened",
    label = "only numbers, vectors, colours, matrices and outlines change smoothly",
    note = "give it its new value at once with `=`"
)]
pub trait Tweenable: Clone + 'static {
    #[doc(hidden)]
    fn into_goal(self) -> GoalValue;
}

macro_rules! tweenable {
    ($($type:ty => $variant:ident),*) => {
        $(
            #[diagnostic::do_not_recommend]
            impl Tweenable for $type {
                fn into_goal(self) -> GoalValue {
                    GoalValue::$variant(self.into())
                }
            }
        )*
    };
}
tweenable!(f64 => Number, Vec2 => Vector, Color => Paint, Paint => Paint, Matrix => Matrix, Outline => Outline);

impl Tween {
    /// A tween of nothing yet that takes this many seconds, with the default [`Ease`].
    pub fn over(seconds: impl Into<Expr<f64>>) -> Self {
        Self { goals: Vec::new(), seconds: seconds.into(), ease: Ease::default().into() }
    }

    /// Adds a place and the value that it is to reach.
    #[must_use]
    pub fn to<T: Tweenable>(
        mut self,
        place: impl Into<Expr<Place<T>>>,
        value: impl Into<Expr<T>>,
    ) -> Self {
        let (place, value) = (place.into(), value.into());
        self.goals.push(Expr::new(value.source(), move |cx| Goal {
            slot: place.eval(cx).slot,
            to: value.eval(cx).into_goal(),
        }));
        self
    }

    /// Sets the easing.
    #[must_use]
    pub fn ease(self, ease: impl Into<Expr<Ease>>) -> Self {
        Self { ease: ease.into(), ..self }
    }
}

/// The data of a `bind`: a property, and the expression that it follows.
#[derive(Clone, Debug)]
pub struct Binding {
    pub(crate) slot: Expr<Slot>,
    pub(crate) value: Expr<Value>,
    /// For when the place turns out to be a field of a variable.
    pub(crate) part_type: PartType,
    pub(crate) claim: OnceCell<Claim>,
}

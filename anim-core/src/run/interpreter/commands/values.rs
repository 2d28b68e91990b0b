//! `let`, assignments and calls.

use crate::Result;
use crate::program::{Expr, Name, Place, Stored, Var, stored};
use crate::run::interpreter::step::{Flow, Step};
use crate::run::interpreter::{Command, CommandKind};
use crate::scene::own::OwnProperty;

/// The data of a `let`: a variable of any type, and its first value.
#[derive(Clone, Debug)]
pub struct Initializer {
    name: Name,
    value: Expr<Stored>,
}

impl Initializer {
    /// The variable's spelling.
    pub fn name(&self) -> &'static str {
        self.name.text
    }
}

impl Command {
    /// `let var = value;`
    #[track_caller]
    pub fn declare<T: Clone + 'static>(var: Var<T>, value: impl Into<Expr<T>>) -> Self {
        Self::new(CommandKind::Let(Initializer { name: var.name, value: stored(value.into()) }))
    }

    /// `place = value;`
    #[track_caller]
    pub fn assign<T: Clone + 'static>(
        place: impl Into<Expr<Place<T>>>,
        value: impl Into<Expr<T>>,
    ) -> Self {
        let (place, value) = (place.into(), value.into());
        Self::effect(Expr::new(value.source(), move |cx| {
            let value = value.eval(cx);
            place.eval(cx).assign(cx, value);
        }))
    }

    pub(crate) fn own_properties(all: Vec<OwnProperty>) -> Self {
        Self::new(CommandKind::OwnProperties(all))
    }

    /// Evaluates an expression for its effect.
    #[track_caller]
    pub fn effect(effect: Expr<()>) -> Self {
        Self::new(CommandKind::Effect(effect))
    }
}

pub(in crate::run::interpreter) fn declare(
    step: &mut Step<'_>,
    initializer: &Initializer,
) -> Result<Flow> {
    let value = step.eval(&initializer.value);
    step.declare(initializer.name, value);
    Ok(Flow::GoOn)
}

pub(in crate::run::interpreter) fn effect(step: &mut Step<'_>, effect: &Expr<()>) -> Result<Flow> {
    step.eval(effect);
    Ok(Flow::GoOn)
}

pub(in crate::run::interpreter) fn note_properties(
    step: &mut Step<'_>,
    all: &[OwnProperty],
) -> Result<Flow> {
    all.iter().for_each(|property| step.stage().note_own_property(property.0));
    Ok(Flow::GoOn)
}

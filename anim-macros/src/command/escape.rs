//! `break`, `continue` and `stop`.

use proc_macro2::Span;

use super::{Command, Expansion, Syntax, Timing};
use crate::check::{Checker, Enclosing};
use crate::expand::call;

pub const SYNTAX: &[Syntax] = &[
    Syntax::Keyword("break", |_| Ok(Box::new(Escape::Break))),
    Syntax::Keyword("continue", |_| Ok(Box::new(Escape::Continue))),
    Syntax::Keyword("stop", |_| Ok(Box::new(Escape::Stop))),
];

pub enum Escape {
    Break,
    Continue,
    Stop,
}

impl Command for Escape {
    fn check(&mut self, checker: &mut Checker) {
        let word = match (&*self, checker.enclosing()) {
            (Self::Stop, _) | (_, Enclosing::Loop) | (Self::Continue, Enclosing::ParallelPass) => {
                return;
            }
            (Self::Break, _) => "break",
            (Self::Continue, _) => "continue",
        };
        checker.refuse_statement(if checker.enclosing() == Enclosing::NoLoop {
            format!("`{word}` only works inside a loop; to end the animation, write `stop;`")
        } else {
            format!(
                "`{word}` cannot leave the task that it is in; cut the loop off from outside, as in `repeat {{ … }} until done;`"
            )
        });
    }

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn expand(&self, at: Span) -> Expansion {
        let function = match self {
            Self::Break => "break_loop",
            Self::Continue => "continue_loop",
            Self::Stop => "stop",
        };
        Expansion::Command(call(at, function, []))
    }
}

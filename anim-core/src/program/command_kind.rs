use std::rc::Rc;

use super::{Binding, Command, Condition, Expr, Name, Shape, Stored, Tween, Var};
use crate::scene::ShapeRef;
use crate::value::{Ease, Vec2};

/// What a [`Command`] does. Match on it to look into a program; build with `Command`'s functions.
#[derive(Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc shows its fields in place")]
pub enum CommandKind {
    /// `let name = value;`
    Let(Initializer),
    /// An assignment, or a call made for its effect.
    Effect(Expr<()>),
    /// `add shape;` or `let name = shape;`
    #[non_exhaustive]
    Add { shape: Shape, name: Option<Var<ShapeRef>> },
    /// `add s;` for a shape that was removed.
    Restore(Expr<ShapeRef>),
    /// `remove s;`
    Remove(Expr<ShapeRef>),
    /// `jump s to point;`
    JumpTo(Expr<ShapeRef>, Expr<Vec2>),
    /// `jump s by vector;`
    JumpBy(Expr<ShapeRef>, Expr<Vec2>),
    /// `bounce s;`
    Bounce(Expr<ShapeRef>),
    /// `bounce a, b;`
    BouncePair(Expr<ShapeRef>, Expr<ShapeRef>),
    /// `bind s.property = value;`
    Bind(Binding),
    /// `stop;`
    Stop,
    /// `move s;`
    Move(Expr<ShapeRef>),
    /// `tween …;`
    Tween(Tween),
    /// `morph from into into over seconds ease ease;`
    #[non_exhaustive]
    Morph { from: Expr<ShapeRef>, into: Expr<ShapeRef>, seconds: Expr<f64>, ease: Expr<Ease> },
    /// `wait seconds;`
    Wait(Expr<f64>),
    /// `wait until condition;`
    WaitUntil(Condition),
    /// `wait forever;`
    WaitForever,
    /// `{ … }`
    Block(Vec<Command>),
    /// `together { … }`
    Together(Vec<Command>),
    /// `race { … }`
    Race(Vec<Command>),
    /// `if test { then } else { otherwise }`
    #[non_exhaustive]
    If { test: Expr<bool>, then: Command, otherwise: Option<Command> },
    /// `while test { … }`
    While(Expr<bool>, Command),
    /// `for each { body }`, after `together` or `stagger` if the pace says so.
    #[non_exhaustive]
    For { each: Each, pace: Pace, body: Command },
    /// `repeat times { … }`
    Repeat(Expr<f64>, Command),
    /// `repeat { … }`
    Forever(Command),
    /// `break;`
    Break,
    /// `continue;`
    Continue,
    /// `command until condition;`
    Until(Command, Condition),
    /// `command for seconds;`
    During(Command, Expr<f64>),
    /// `meanwhile command`
    Meanwhile(Command),
    /// `on condition { … }`
    On(Condition, Command),
    /// `every seconds { … }`
    Every(Expr<f64>, Command),
    /// `every frame { … }`
    EveryFrame(Command),
    /// `play command;`
    Play(Expr<Command>),
}

impl CommandKind {
    pub(crate) fn is_background(&self) -> bool {
        matches!(self, Self::Meanwhile(_) | Self::On(..) | Self::Every(..) | Self::EveryFrame(_))
    }
}

/// The data of a `let`: a variable of any type, and its first value.
#[derive(Clone, Debug)]
pub struct Initializer {
    pub(crate) name: Name,
    pub(crate) value: Expr<Stored>,
}

impl Initializer {
    /// The variable's spelling.
    pub fn name(&self) -> &'static str {
        self.name.text
    }
}

/// When the passes of a `for` start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Pace {
    /// Each when the one before has ended.
    InTurn,
    /// All at once, each as a task of its own.
    Together,
    /// Each this many seconds after the one before, as a task of its own.
    Stagger(Expr<f64>),
}

/// The head of a `for`: a variable and the values that it takes.
#[derive(Clone, Debug)]
pub struct Each {
    pub(crate) name: Name,
    pub(crate) items: Expr<Items>,
}

impl Each {
    /// `item in list`, over the list as it is when the loop starts.
    pub fn item<T: Clone + 'static>(item: Var<T>, list: impl Into<Expr<Vec<T>>>) -> Self {
        let store = |list: Vec<T>| Items::List {
            all: list.into_iter().map(|item| Rc::new(item) as Stored).collect(),
            next: 0,
        };
        Self { name: item.name, items: list.into().map(store) }
    }

    /// `number in from..to`: `from`, `from + 1` and so on, while below `to`.
    pub fn number(number: Var<f64>, from: impl Into<Expr<f64>>, to: impl Into<Expr<f64>>) -> Self {
        let (from, to) = (from.into(), to.into());
        Self {
            name: number.name,
            items: Expr::new(to.source(), move |cx| Items::numbers(from.eval(cx), to.eval(cx))),
        }
    }

    /// `number in from..=last`: like [`number`](Self::number), but `last` counts too.
    pub fn number_through(
        number: Var<f64>,
        from: impl Into<Expr<f64>>,
        last: impl Into<Expr<f64>>,
    ) -> Self {
        Self::number(number, from, last.into().map(f64::next_up))
    }
}

/// What a loop has left to do.
#[derive(Clone, Debug)]
pub(crate) enum Items {
    Numbers { next: f64, end: f64 },
    List { all: Rc<[Stored]>, next: usize },
}

impl Items {
    pub fn numbers(next: f64, end: f64) -> Self {
        if !next.is_finite() || end.is_nan() {
            super::fault::raise(crate::Error::program(format!(
                "a loop cannot count from {next} to {end}"
            )));
        }
        Self::Numbers { next, end }
    }

    pub fn is_done(&self) -> bool {
        match self {
            Self::Numbers { next, end } => next >= end,
            Self::List { all, next } => *next >= all.len(),
        }
    }
}

impl Iterator for Items {
    type Item = Stored;

    fn next(&mut self) -> Option<Stored> {
        (!self.is_done()).then(|| match self {
            Self::Numbers { next, .. } => Rc::new(std::mem::replace(next, *next + 1.0)) as Stored,
            Self::List { all, next } => all[std::mem::replace(next, *next + 1)].clone(),
        })
    }
}

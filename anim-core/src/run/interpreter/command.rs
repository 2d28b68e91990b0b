//! Commands as data, and the list of them all.

use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;

use super::commands::{blocks, loops, shapes, values, waits};
use super::step::{Flow, Step};
use super::{Each, Initializer, Outcome, Pace, Receiver, Temporary};
use crate::program::{
    Binding, Condition, Expr, MorphBy, Shape, Targets, Tween, Unbinding, Var, VariableBinding,
};
use crate::run::tasks::{Escape, FrameKind};
use crate::scene::ShapeRef;
use crate::scene::own::OwnProperty;
use crate::value::{Ease, Vec2};
use crate::{Location, Result};

/// One statement of a program, with all that is inside it. Clones share their data.
///
/// [`script!`](crate::script) makes one from the language. Each form also has a function here, which
/// remembers the line that called it for error messages.
///
/// ```
/// use anim_core::{Command, Condition, Edge, Kind, Shape, Var, prop};
/// let ball = Var::new("ball");
/// let story = Command::block([
///     Command::add_as(ball, Shape::new(Kind::Circle).with(prop::POS, (50, 50)).with(prop::VELOCITY, (100, 0))),
///     Command::move_shape(ball).until(Condition::hits(ball, Edge::Right)),
/// ]);
/// ```
#[derive(Clone)]
#[must_use = "a command does nothing until it is played: write `play …;`"]
pub struct Command(Rc<Located>);

struct Located {
    kind: CommandKind,
    location: std::cell::Cell<Location>,
    /// Of a loop that takes no time.
    compiled: OnceCell<Box<Expr<bool>>>,
}

impl Command {
    #[track_caller]
    pub(super) fn new(kind: CommandKind) -> Self {
        Self(Rc::new(Located {
            kind,
            location: Location::caller().into(),
            compiled: OnceCell::new(),
        }))
    }

    /// What it does.
    #[inline]
    pub fn kind(&self) -> &CommandKind {
        &self.0.kind
    }

    /// The line that errors and the inspector name for it.
    #[inline]
    pub fn location(&self) -> Location {
        self.0.location.get()
    }

    /// Only for a command that has just been made, since clones share their location.
    pub(crate) fn located(self, location: Location) -> Self {
        self.0.location.set(location);
        self
    }

    /// Likewise.
    pub(crate) fn with_compiled(self, compiled: Expr<bool>) -> Self {
        self.0.compiled.get_or_init(|| Box::new(compiled));
        self
    }

    #[inline]
    pub(super) fn compiled(&self) -> Option<&Expr<bool>> {
        self.0.compiled.get().map(|compiled| &**compiled)
    }
}

impl fmt::Debug for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}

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
    /// `bind variable = value;`
    BindVariable(VariableBinding),
    /// `unbind place;`
    Unbind(Unbinding),
    /// `stop;`
    Stop,
    /// `move s;`
    Move(Expr<ShapeRef>),
    /// `move [a, b];`
    MoveAll(Expr<Vec<ShapeRef>>),
    /// `move shapes against obstacles;`
    MoveAgainst(Expr<Vec<ShapeRef>>, Expr<Targets>),
    /// `simulate group against obstacles;`
    Simulate(Expr<ShapeRef>, Expr<Targets>),
    /// `tween …;`
    Tween(Tween),
    /// `morph from into into over seconds ease ease;`
    #[non_exhaustive]
    Morph {
        from: Expr<ShapeRef>,
        into: Expr<ShapeRef>,
        by: Box<MorphBy<Expr<ShapeRef>>>,
        seconds: Expr<f64>,
        ease: Expr<Ease>,
    },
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
    /// `let name = play script;`
    #[non_exhaustive]
    PlayAs { name: Receiver, script: Expr<Command> },
    /// The body of a `script!` that has a `return` in it.
    Script(Command),
    /// `return value;`
    Return(Outcome),
    /// `scene name { body }`
    #[non_exhaustive]
    Scene { name: Expr<String>, body: Command },
    /// Starts a story that names properties of the user's own, so that traces and the inspector list them.
    #[doc(hidden)]
    OwnProperties(Vec<OwnProperty>),
    /// `cue;`
    Cue,
    /// `command paused while test;`
    PausedWhile(Command, Expr<bool>),
    /// `temporary shape;` or `temporary shape.property;`
    Temporary(Temporary),
}

impl CommandKind {
    #[inline]
    pub(super) fn run(&self, step: &mut Step<'_>) -> Result<Flow> {
        match self {
            Self::Let(initializer) => values::declare(step, initializer),
            Self::Effect(effect) => values::effect(step, effect),
            Self::Add { shape, name } => shapes::add(step, shape, *name),
            Self::Restore(shape) => shapes::restore(step, shape),
            Self::Remove(shape) => shapes::remove(step, shape),
            Self::JumpTo(shape, point) => shapes::jump_to(step, shape, point),
            Self::JumpBy(shape, vector) => shapes::jump_by(step, shape, vector),
            Self::Bounce(shape) => shapes::bounce(step, shape),
            Self::BouncePair(a, b) => shapes::bounce_pair(step, a, b),
            Self::Bind(binding) => shapes::bind(step, binding),
            Self::BindVariable(binding) => shapes::bind_variable(step, binding),
            Self::Unbind(unbinding) => shapes::unbind(step, unbinding),
            Self::Stop => blocks::stop(step),
            Self::Move(shape) => shapes::move_shape(step, shape),
            Self::MoveAll(list) => shapes::move_all(step, list),
            Self::MoveAgainst(list, obstacles) => shapes::move_against(step, list, obstacles),
            Self::Simulate(group, obstacles) => shapes::simulate(step, group, obstacles),
            Self::Tween(tween) => shapes::tween(step, tween),
            Self::Morph { from, into, by, seconds, ease } => {
                shapes::morph(step, [from, into], by, seconds, ease)
            }
            Self::Wait(seconds) => waits::wait(step, seconds),
            Self::WaitUntil(condition) => waits::wait_until(step, condition),
            Self::WaitForever => Ok(step.sleep()),
            Self::Block(commands) => blocks::block(step, commands),
            Self::Together(arms) => blocks::fork(step, FrameKind::Block, arms),
            Self::Race(arms) => blocks::fork(step, FrameKind::Race, arms),
            Self::If { test, then, otherwise } => {
                blocks::if_else(step, test, then, otherwise.as_ref())
            }
            Self::While(..) | Self::For { .. } | Self::Repeat(..)
                if step.number.is_none() && step.run_compiled() =>
            {
                Ok(Flow::GoOn)
            }
            Self::While(test, body) => loops::while_true(step, test, body),
            Self::For { each, pace, body } => loops::for_each(step, each, pace, body),
            Self::Repeat(times, body) => loops::repeat(step, times, body),
            Self::Forever(body) => loops::forever(step, body),
            Self::Break => step.escape(Escape::Break),
            Self::Continue => step.escape(Escape::Continue),
            Self::Until(body, condition) => waits::until(step, body, condition),
            Self::During(body, seconds) => waits::during(step, body, seconds),
            Self::Meanwhile(body) => blocks::meanwhile(step, body),
            Self::On(condition, body) => waits::on(step, condition, body),
            Self::Every(period, body) => waits::every(step, Some(period), body),
            Self::EveryFrame(body) => waits::every(step, None, body),
            Self::Play(script) => blocks::play(step, script, None),
            Self::PlayAs { name, script } => blocks::play(step, script, Some(name)),
            Self::Script(body) => blocks::script(step, body),
            Self::Return(value) => blocks::give_back(step, value),
            Self::Scene { name, body } => blocks::scene(step, name, body),
            Self::OwnProperties(all) => values::note_properties(step, all),
            Self::Cue => step.note_cue(),
            Self::PausedWhile(body, test) => waits::paused_while(step, body, test),
            Self::Temporary(subject) => waits::temporary(step, subject),
        }
    }

    /// Whether what comes after it goes on at once, while it lasts until its block ends.
    pub(super) fn is_background(&self) -> bool {
        matches!(
            self,
            Self::Meanwhile(_)
                | Self::On(..)
                | Self::Every(..)
                | Self::EveryFrame(_)
                | Self::Temporary(_)
        )
    }
}

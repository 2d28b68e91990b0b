use std::fmt;
use std::rc::Rc;

use super::{
    Binding, CommandKind, Condition, Each, Expr, Initializer, Pace, Place, Shape, Stored, Tween,
    Var,
};
use crate::Location;
use crate::scene::{PropertyValue, ShapeRef};
use crate::value::{Ease, Vec2};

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
}

impl Command {
    #[track_caller]
    fn new(kind: CommandKind) -> Self {
        Self(Rc::new(Located { kind, location: Location::caller().into() }))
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

    /// `let var = value;`
    #[track_caller]
    pub fn declare<T: Clone + 'static>(var: Var<T>, value: impl Into<Expr<T>>) -> Self {
        Self::new(CommandKind::Let(Initializer {
            name: var.name,
            value: value.into().map(|value| Rc::new(value) as Stored),
        }))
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

    /// Evaluates an expression for its effect.
    #[track_caller]
    pub fn effect(effect: Expr<()>) -> Self {
        Self::new(CommandKind::Effect(effect))
    }

    /// `add shape;`
    #[track_caller]
    pub fn add(shape: Shape) -> Self {
        Self::new(CommandKind::Add { shape, name: None })
    }

    /// `let name = shape;`
    #[track_caller]
    pub fn add_as(name: Var<ShapeRef>, shape: Shape) -> Self {
        Self::new(CommandKind::Add { shape, name: Some(name) })
    }

    /// `add shape;` for a shape that was removed.
    #[track_caller]
    pub fn restore(shape: impl Into<Expr<ShapeRef>>) -> Self {
        Self::new(CommandKind::Restore(shape.into()))
    }

    /// `remove shape;`
    #[track_caller]
    pub fn remove(shape: impl Into<Expr<ShapeRef>>) -> Self {
        Self::new(CommandKind::Remove(shape.into()))
    }

    /// `jump shape to point;`
    #[track_caller]
    pub fn jump_to(shape: impl Into<Expr<ShapeRef>>, point: impl Into<Expr<Vec2>>) -> Self {
        Self::new(CommandKind::JumpTo(shape.into(), point.into()))
    }

    /// `jump shape by vector;`
    #[track_caller]
    pub fn jump_by(shape: impl Into<Expr<ShapeRef>>, vector: impl Into<Expr<Vec2>>) -> Self {
        Self::new(CommandKind::JumpBy(shape.into(), vector.into()))
    }

    /// `bounce shape;`
    #[track_caller]
    pub fn bounce(shape: impl Into<Expr<ShapeRef>>) -> Self {
        Self::new(CommandKind::Bounce(shape.into()))
    }

    /// `bounce a, b;`
    #[track_caller]
    pub fn bounce_pair(a: impl Into<Expr<ShapeRef>>, b: impl Into<Expr<ShapeRef>>) -> Self {
        Self::new(CommandKind::BouncePair(a.into(), b.into()))
    }

    /// `bind property = value;`
    #[track_caller]
    pub fn bind<T: PropertyValue>(property: Expr<Place<T>>, value: impl Into<Expr<T>>) -> Self {
        Self::new(CommandKind::Bind(Binding {
            slot: property.map(|place| place.slot),
            value: value.into().map(T::into),
        }))
    }

    /// `stop;`
    #[track_caller]
    pub fn stop() -> Self {
        Self::new(CommandKind::Stop)
    }

    /// `move shape;`
    #[track_caller]
    pub fn move_shape(shape: impl Into<Expr<ShapeRef>>) -> Self {
        Self::new(CommandKind::Move(shape.into()))
    }

    /// `tween …;`
    #[track_caller]
    pub fn tween(tween: Tween) -> Self {
        Self::new(CommandKind::Tween(tween))
    }

    /// `morph from into into over seconds ease ease;`
    #[track_caller]
    pub fn morph(
        from: impl Into<Expr<ShapeRef>>,
        into: impl Into<Expr<ShapeRef>>,
        seconds: impl Into<Expr<f64>>,
        ease: impl Into<Expr<Ease>>,
    ) -> Self {
        Self::new(CommandKind::Morph {
            from: from.into(),
            into: into.into(),
            seconds: seconds.into(),
            ease: ease.into(),
        })
    }

    /// `wait seconds;`
    #[track_caller]
    pub fn wait(seconds: impl Into<Expr<f64>>) -> Self {
        Self::new(CommandKind::Wait(seconds.into()))
    }

    /// `wait until condition;`
    #[track_caller]
    pub fn wait_until(condition: Condition) -> Self {
        Self::new(CommandKind::WaitUntil(condition))
    }

    /// `wait forever;`
    #[track_caller]
    pub fn wait_forever() -> Self {
        Self::new(CommandKind::WaitForever)
    }

    /// `{ … }`: one after the other.
    #[track_caller]
    pub fn block(commands: impl IntoIterator<Item = Command>) -> Self {
        Self::new(CommandKind::Block(commands.into_iter().collect()))
    }

    /// `together { … }`: side by side, until all have ended.
    #[track_caller]
    pub fn together(commands: impl IntoIterator<Item = Command>) -> Self {
        Self::new(CommandKind::Together(commands.into_iter().collect()))
    }

    /// `race { … }`: side by side, until one has ended.
    #[track_caller]
    pub fn race(commands: impl IntoIterator<Item = Command>) -> Self {
        Self::new(CommandKind::Race(commands.into_iter().collect()))
    }

    /// `if test { then } else { otherwise }`
    #[track_caller]
    pub fn if_else(test: impl Into<Expr<bool>>, then: Command, otherwise: Option<Command>) -> Self {
        Self::new(CommandKind::If { test: test.into(), then, otherwise })
    }

    /// `while test { body }`
    #[track_caller]
    pub fn while_true(test: impl Into<Expr<bool>>, body: Command) -> Self {
        Self::new(CommandKind::While(test.into(), body))
    }

    /// `for each { body }`, `together for …` or `stagger … for …`.
    #[track_caller]
    pub fn for_each(each: Each, pace: Pace, body: Command) -> Self {
        Self::new(CommandKind::For { each, pace, body })
    }

    /// `repeat times { body }`
    #[track_caller]
    pub fn repeat(times: impl Into<Expr<f64>>, body: Command) -> Self {
        Self::new(CommandKind::Repeat(times.into(), body))
    }

    /// `repeat { body }`
    #[track_caller]
    pub fn forever(body: Command) -> Self {
        Self::new(CommandKind::Forever(body))
    }

    /// `break;`
    #[track_caller]
    pub fn break_loop() -> Self {
        Self::new(CommandKind::Break)
    }

    /// `continue;`
    #[track_caller]
    pub fn continue_loop() -> Self {
        Self::new(CommandKind::Continue)
    }

    /// `self until condition;`. A background command stays in the background.
    #[track_caller]
    pub fn until(self, condition: Condition) -> Self {
        self.cut_off(|body| CommandKind::Until(body, condition))
    }

    /// `self for seconds;`. A background command stays in the background.
    #[track_caller]
    pub fn during(self, seconds: impl Into<Expr<f64>>) -> Self {
        self.cut_off(|body| CommandKind::During(body, seconds.into()))
    }

    #[track_caller]
    fn cut_off(self, cutoff: impl FnOnce(Self) -> CommandKind) -> Self {
        if self.kind().is_background() {
            Self::meanwhile(Self::new(cutoff(Self::block([self, Self::wait_forever()]))))
        } else {
            Self::new(cutoff(self))
        }
    }

    /// `meanwhile command`
    #[track_caller]
    pub fn meanwhile(command: Command) -> Self {
        Self::new(CommandKind::Meanwhile(command))
    }

    /// `on condition { body }`
    #[track_caller]
    pub fn on(condition: Condition, body: Command) -> Self {
        Self::new(CommandKind::On(condition, body))
    }

    /// `every seconds { body }`
    #[track_caller]
    pub fn every(seconds: impl Into<Expr<f64>>, body: Command) -> Self {
        Self::new(CommandKind::Every(seconds.into(), body))
    }

    /// `every frame { body }`
    #[track_caller]
    pub fn every_frame(body: Command) -> Self {
        Self::new(CommandKind::EveryFrame(body))
    }

    /// `play command;`
    #[track_caller]
    pub fn play(command: impl Into<Expr<Command>>) -> Self {
        Self::new(CommandKind::Play(command.into()))
    }
}

impl fmt::Debug for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}

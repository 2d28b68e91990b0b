//! The commands that act on shapes, and `tween`.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::Result;
use crate::program::{
    Binding, Claim, Context, Expr, MorphBy, Name, PartType, Place, Root, Shape, Targets, Tween,
    Unbinding, Var, VariableBinding, stored,
};
use crate::run::interpreter::Actor;
use crate::run::interpreter::step::{Flow, Step};
use crate::run::interpreter::{Command, CommandKind};
use crate::run::physics::PairBounce;
use crate::run::stage::Stage;
use crate::run::stage::guiding::{self, Manner};
use crate::run::tween::{Span, Timing};
use crate::scene::{Aspects, Prop, PropertyValue, ShapeRef, Value};
use crate::value::{Ease, Vec2};

impl Command {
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
            part_type: PartType::of::<T>(),
            claim: OnceCell::new(),
        }))
    }

    /// `bind variable = value;`, for a variable of any type or a part of one.
    #[track_caller]
    pub fn bind_variable<T: Clone + 'static>(
        variable: impl Into<Expr<Place<T>>>,
        value: impl Into<Expr<T>>,
    ) -> Self {
        Self::new(CommandKind::BindVariable(VariableBinding {
            slot: variable.into().map(|place| place.slot),
            value: stored(value.into()),
            part_type: PartType::of::<T>(),
            claim: OnceCell::new(),
        }))
    }

    /// For a `bind` that has just been made.
    pub(crate) fn with_claim(self, own: Claim) -> Self {
        if let CommandKind::Bind(Binding { claim, .. })
        | CommandKind::BindVariable(VariableBinding { claim, .. }) = self.kind()
        {
            claim.get_or_init(|| own);
        }
        self
    }

    /// `unbind place;`
    #[track_caller]
    pub fn unbind<T: 'static>(place: Expr<Place<T>>) -> Self {
        Self::new(CommandKind::Unbind(Unbinding { slot: place.map(|place| place.slot) }))
    }

    /// `move shape;`
    #[track_caller]
    pub fn move_shape(shape: impl Into<Expr<ShapeRef>>) -> Self {
        Self::new(CommandKind::Move(shape.into()))
    }

    /// `move [a, b];`
    #[track_caller]
    pub fn move_all(shapes: impl Into<Expr<Vec<ShapeRef>>>) -> Self {
        Self::new(CommandKind::MoveAll(shapes.into()))
    }

    /// `move shapes against obstacles;`
    #[track_caller]
    pub fn move_against(
        shapes: impl Into<Expr<Vec<ShapeRef>>>,
        obstacles: impl Into<Expr<Targets>>,
    ) -> Self {
        Self::new(CommandKind::MoveAgainst(shapes.into(), obstacles.into()))
    }

    /// `simulate group against obstacles;`, which needs the feature `physics`.
    #[track_caller]
    pub fn simulate(group: impl Into<Expr<ShapeRef>>, obstacles: impl Into<Expr<Targets>>) -> Self {
        Self::new(CommandKind::Simulate(group.into(), obstacles.into()))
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
        Self::morph_by(from, into, MorphBy::Kind, seconds, ease)
    }

    /// `morph from into into by parts over seconds ease ease;`, or `by outline`.
    #[track_caller]
    pub fn morph_by(
        from: impl Into<Expr<ShapeRef>>,
        into: impl Into<Expr<ShapeRef>>,
        by: MorphBy<Expr<ShapeRef>>,
        seconds: impl Into<Expr<f64>>,
        ease: impl Into<Expr<Ease>>,
    ) -> Self {
        Self::new(CommandKind::Morph {
            from: from.into(),
            into: into.into(),
            by: Box::new(by),
            seconds: seconds.into(),
            ease: ease.into(),
        })
    }
}

pub(in crate::run::interpreter) fn add(
    step: &mut Step<'_>,
    shape: &Shape,
    name: Option<Var<ShapeRef>>,
) -> Result<Flow> {
    let added = Context::new(step.actor()).add(shape);
    if let Some(var) = name {
        step.declare(var.name, Rc::new(added));
    }
    Ok(Flow::GoOn)
}

pub(in crate::run::interpreter) fn restore(
    step: &mut Step<'_>,
    shape: &Expr<ShapeRef>,
) -> Result<Flow> {
    let shape = step.eval(shape);
    step.stage().restore(&shape).map(|()| Flow::GoOn)
}

pub(in crate::run::interpreter) fn remove(
    step: &mut Step<'_>,
    shape: &Expr<ShapeRef>,
) -> Result<Flow> {
    let shape = step.eval(shape);
    step.stage().remove(&shape).map(|()| Flow::GoOn)
}

pub(in crate::run::interpreter) fn jump_to(
    step: &mut Step<'_>,
    shape: &Expr<ShapeRef>,
    point: &Expr<Vec2>,
) -> Result<Flow> {
    let (id, point) = (step.shape(shape)?, step.eval(point));
    step.stage().assign(id, Prop::Pos, point.into()).map(|()| Flow::GoOn)
}

pub(in crate::run::interpreter) fn jump_by(
    step: &mut Step<'_>,
    shape: &Expr<ShapeRef>,
    vector: &Expr<Vec2>,
) -> Result<Flow> {
    let (id, vector) = (step.shape(shape)?, step.eval(vector));
    let point = vector + step.stage().present().evaluate(id, Aspects::POSITION)?.pos;
    step.stage().assign(id, Prop::Pos, point.into()).map(|()| Flow::GoOn)
}

pub(in crate::run::interpreter) fn bounce(
    step: &mut Step<'_>,
    shape: &Expr<ShapeRef>,
) -> Result<Flow> {
    let id = step.shape(shape)?;
    let Actor { stage, physics, .. } = step.actor();
    physics.respond(stage).bounce(id).map(|()| Flow::GoOn)
}

pub(in crate::run::interpreter) fn bounce_pair(
    step: &mut Step<'_>,
    a: &Expr<ShapeRef>,
    b: &Expr<ShapeRef>,
) -> Result<Flow> {
    let (a, b) = (step.shape(a)?, step.shape(b)?);
    let Actor { stage, physics, .. } = step.actor();
    physics.respond(stage).bounce_pair(a, b).map(|()| Flow::GoOn)
}

/// If the handler of a `hits` only bounces the two members that it names.
pub(in crate::run::interpreter) fn as_pair_bounce(
    handler: &Command,
    members: [Option<Name>; 2],
) -> Option<PairBounce> {
    let (CommandKind::BouncePair(first, second), [Some(a), Some(b)]) = (handler.kind(), members)
    else {
        return None;
    };
    let is_reversed = first.reads(b) && second.reads(a);
    (a.id != b.id && (is_reversed || first.reads(a) && second.reads(b)))
        .then(|| PairBounce { is_reversed, location: handler.location() })
}

/// A bind can add no shapes, so the parts that it may name are taken first, by working it out as a command would.
fn take_parts_of<T: Clone + 'static>(step: &mut Step<'_>, value: &Expr<T>) {
    if ["part", "letters", "words", "lines"].iter().any(|method| value.source().contains(method)) {
        step.eval(value);
    }
}

pub(in crate::run::interpreter) fn bind(step: &mut Step<'_>, binding: &Binding) -> Result<Flow> {
    let slot = step.eval(&binding.slot);
    take_parts_of(step, &binding.value);
    let value = binding.value.clone();
    step.stage().claiming(binding.claim.get(), |stage| match slot.root {
        Root::Property(..) => stage.bind(&slot, value),
        _ => stage.bind_variable(slot, value.map(Value::into_shared), binding.part_type),
    })?;
    Ok(Flow::GoOn)
}

pub(in crate::run::interpreter) fn bind_variable(
    step: &mut Step<'_>,
    VariableBinding { slot, value, part_type, claim }: &VariableBinding,
) -> Result<Flow> {
    let slot = step.eval(slot);
    take_parts_of(step, value);
    let bind = |stage: &mut Stage| stage.bind_variable(slot, value.clone(), *part_type);
    step.stage().claiming(claim.get(), bind).map(|()| Flow::GoOn)
}

pub(in crate::run::interpreter) fn unbind(
    step: &mut Step<'_>,
    unbinding: &Unbinding,
) -> Result<Flow> {
    let slot = step.eval(&unbinding.slot);
    step.stage().unbind(&slot).map(|()| Flow::GoOn)
}

pub(in crate::run::interpreter) fn move_shape(
    step: &mut Step<'_>,
    shape: &Expr<ShapeRef>,
) -> Result<Flow> {
    let shape = step.eval(shape);
    let activity = step.stage().start_move(shape)?;
    step.drive(activity, None)
}

/// Each shape has a `move` of its own, so the others go on when one is removed.
pub(in crate::run::interpreter) fn move_all(
    step: &mut Step<'_>,
    shapes: &Expr<Vec<ShapeRef>>,
) -> Result<Flow> {
    let (shapes, location) = (step.eval(shapes), step.task().location);
    let moves = shapes.into_iter().map(|shape| Command::move_shape(shape).located(location));
    step.task().next = Some(Command::together(moves).located(location));
    Ok(Flow::GoOn)
}

pub(in crate::run::interpreter) fn move_against(
    step: &mut Step<'_>,
    shapes: &Expr<Vec<ShapeRef>>,
    obstacles: &Expr<Targets>,
) -> Result<Flow> {
    let (shapes, obstacles, location) =
        (step.eval(shapes), step.eval(obstacles), step.task().location);
    if let [shape] = &shapes[..] {
        let activity = guiding::start(step.stage(), Manner::Walk, shape.clone(), obstacles)?;
        return step.drive(activity, None);
    }
    let obstacles = Expr::constant("against", obstacles);
    let alone =
        |shape| Command::move_against(Expr::constant("shape", vec![shape]), obstacles.clone());
    let moves = shapes.into_iter().map(|shape| alone(shape).located(location));
    step.task().next = Some(Command::together(moves).located(location));
    Ok(Flow::GoOn)
}

pub(in crate::run::interpreter) fn simulate(
    step: &mut Step<'_>,
    group: &Expr<ShapeRef>,
    obstacles: &Expr<Targets>,
) -> Result<Flow> {
    if cfg!(not(feature = "physics")) {
        return Err(crate::Error::needs_feature("`simulate`", "physics"));
    }
    let (group, obstacles) = (step.eval(group), step.eval(obstacles));
    let activity = guiding::start(step.stage(), Manner::Simulate, group, obstacles)?;
    step.drive(activity, None)
}

pub(in crate::run::interpreter) fn tween(step: &mut Step<'_>, tween: &Tween) -> Result<Flow> {
    let goals = tween.goals.iter().map(|goal| step.eval(goal)).collect();
    let span @ Span { timing: Timing { end, .. }, .. } = span(step, &tween.seconds, &tween.ease)?;
    let activity = step.stage().start_tween(goals, span)?;
    step.drive(activity, Some(end))
}

pub(in crate::run::interpreter) fn morph(
    step: &mut Step<'_>,
    shapes: [&Expr<ShapeRef>; 2],
    by: &MorphBy<Expr<ShapeRef>>,
    seconds: &Expr<f64>,
    ease: &Expr<Ease>,
) -> Result<Flow> {
    let [from, into] = shapes.map(|shape| step.eval(shape));
    let by = by.map(|shape| step.eval(shape));
    let span @ Span { timing: Timing { end, .. }, .. } = span(step, seconds, ease)?;
    let activity = step.stage().start_morph(&from, &into, &by, span)?;
    step.drive(activity, Some(end))
}

fn span(step: &mut Step<'_>, seconds: &Expr<f64>, ease: &Expr<Ease>) -> Result<Span> {
    let (end, ease) = (step.time_after(seconds)?, step.eval(ease));
    Ok(Span { timing: Timing::new(step.stage().now(), end, ease), location: step.task().location })
}

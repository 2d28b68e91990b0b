//! Starting and stopping binds, tweens and morphs.

use std::rc::Rc;

use smallvec::SmallVec;

use super::evaluator::Wanted;
use super::loans::{self, Loan};
use super::moving::PausedCourse;
use super::{ChangeKind, Stage, charts, guiding, layouts, lettering, morphing, placing, sounds};
use crate::program::{
    Claim, Expr, Goal, GoalValue, Host, MorphBy, Name, PartType, Place, Root, Slot, Stored,
};
use crate::run::drivers::{Bind, Formula, GuidanceId, PropertyTween};
use crate::run::site::Site;
use crate::run::tween::{Ends, Span, Timing};
use crate::run::variables::{Scope, TweenedPart, VariableBind, path_of};
use crate::scene::{
    Aspects, Axes, Channel, NodeId, Prop, ShapeRef, Value, owner, paint_of_members,
};
use crate::{Error, Result};

/// What a waiting task drives meanwhile.
#[derive(Clone)]
pub(in crate::run) enum Activity {
    Move(ShapeRef),
    PausedMove(Box<PausedMove>),
    Guide(ShapeRef, GuidanceId),
    Tween(Box<Tweening>),
    Morph(Box<Tweening>),
    Loan(Box<Loan>),
}

impl Activity {
    /// It ends when one of these leaves the canvas.
    pub fn shapes(&self) -> &[ShapeRef] {
        match self {
            Self::Move(shape) | Self::Guide(shape, _) => std::slice::from_ref(shape),
            Self::PausedMove(paused) => std::slice::from_ref(&paused.shape),
            Self::Tween(tweening) | Self::Morph(tweening) => &tweening.shapes,
            Self::Loan(_) => &[],
        }
    }
}

#[derive(Clone)]
pub(in crate::run) struct PausedMove {
    shape: ShapeRef,
    courses: Vec<PausedCourse>,
}

/// One `tween` or `morph` command that is under way.
#[derive(Clone)]
pub(in crate::run) struct Tweening {
    span: Rc<Span>,
    shapes: SmallVec<[ShapeRef; 2]>,
    variables: Vec<TweenedPart>,
}

impl Tweening {
    fn new(span: Span) -> Box<Self> {
        Box::new(Self { span: Rc::new(span), shapes: SmallVec::new(), variables: Vec::new() })
    }
}

fn unbindable(slot: &Slot) -> Error {
    if matches!(slot.root, Root::Foreign(..)) {
        return slot.unchangeable();
    }
    Error::program(format!(
        "`{}` cannot be bound: `bind` takes a variable, a part of one, or a whole property other than `parent`",
        slot.name()
    ))
}

impl Stage {
    pub fn bind(&mut self, slot: &Slot, value: Expr<Value>) -> Result<()> {
        let (id, target) = self.bindable(slot)?;
        let channel = target.stored();
        if channel.prop == Prop::Source && self.scene[id].artwork().is_some() {
            return Err(Error::program(
                "the `source` of an svg cannot be bound, as its parts are shapes; assign it instead",
            ));
        }
        self.prepare_write(id, channel.prop)?;
        self.take_over(id, channel);
        let site = Site { scope: self.variables.hold(self.site.scope), ..self.site.clone() };
        self.drivers.add_bind(id, Bind { target, channel, value: Formula::Expr(value), site });
        let is_geometry = channel.changes().meets(Aspects::GEOMETRY);
        self.record(id, if is_geometry { ChangeKind::Shifted } else { ChangeKind::Restyled });
        self.present().evaluate(id, Wanted::only(channel))?;
        self.note_setting(id, channel.prop);
        self.commit(id, channel.changes(), ChangeKind::Jumped);
        self.follow_write(id, channel.prop)
    }

    /// Starts a bind with its claim in its scope, where the reclaimer looks.
    pub fn claiming(
        &mut self,
        claim: Option<&Claim>,
        bind: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let Some(claim) = claim.filter(|claim| !claim.is_empty()) else { return bind(self) };
        let outer = self.variables.hold(self.site.scope);
        let inner = self.variables.declare(outer, Name::CLAIM, Rc::new(claim.clone()));
        self.site.scope = inner;
        let bound = bind(self);
        self.site.scope = outer;
        self.variables.release(inner);
        bound
    }

    /// For a bind that no command asked for. It keeps no variables alive.
    pub(super) fn bind_for_the_engine(
        &mut self,
        shape: &ShapeRef,
        prop: Prop,
        value: Expr<Value>,
    ) -> Result<()> {
        let scope = std::mem::replace(&mut self.site.scope, Scope::EMPTY);
        self.bind(&Place::<Value>::at(Root::Property(shape.clone(), prop.into())).slot, value)?;
        self.site.scope = scope;
        Ok(())
    }

    fn bindable(&self, slot: &Slot) -> Result<(NodeId, Channel)> {
        match &slot.root {
            Root::Property(shape, channel)
                if slot.path.is_empty() && channel.prop != Prop::Parent =>
            {
                Ok((self.scene.resolve(shape)?, *channel))
            }
            _ => Err(unbindable(slot)),
        }
    }

    pub fn bind_variable(
        &mut self,
        slot: Slot,
        value: Expr<Stored>,
        part_type: PartType,
    ) -> Result<()> {
        let name = match slot.root {
            Root::Variable(name, _) => name,
            // A property of the user's own may have any type, as a variable may.
            Root::Property(_, Channel { prop: prop @ Prop::Own(_), .. }) => {
                return self.bind(&slot, value.into_value_of(prop));
            }
            _ => return Err(unbindable(&slot)),
        };
        let Site { location, scope, hit } = self.site.clone();
        let variable = self.variables.find(scope, name)?;
        // What a wider bind leaves behind keeps its present value.
        let mut wider = self.variables.binds_overlapping(variable, &path_of(&slot.path));
        wider.retain(|id| self.variables.bind(*id).slot.path.len() < slot.path.len());
        self.present().evaluate_variable_binds(wider)?;
        let bind =
            VariableBind { variable, slot, value, part_type, location, scope, hit, held_for: None };
        let id = self.variables.start_bind(bind, self.clock.now());
        self.present().evaluate_variable_binds([id])
    }

    /// What is not bound is left as it is.
    pub fn unbind(&mut self, slot: &Slot) -> Result<()> {
        if let Root::Variable(name, _) = slot.root {
            let (variable, path) =
                (self.variables.find(self.site.scope, name)?, path_of(&slot.path));
            self.present().evaluate_variable(variable, &path)?;
            self.variables.end_binds(variable, &path);
            return Ok(());
        }
        let (id, target) = self.bindable(slot)?;
        let channel = target.stored();
        self.present().evaluate(id, Wanted::only(channel))?;
        if self.drivers.unbind(id, channel, &mut self.variables) {
            self.note_camera_change(id, channel.prop);
            self.commit(id, channel.changes(), ChangeKind::Redirected);
            self.announce_collides(id);
        }
        Ok(())
    }

    /// `None` if one of its shapes is not on the canvas.
    pub fn start_tween(
        &mut self,
        goals: SmallVec<[Goal; 2]>,
        span: Span,
    ) -> Result<Option<Activity>> {
        for goal in &goals {
            let Root::Property(shape, _) = &goal.slot.root else { continue };
            let id = self.scene.resolve(shape)?;
            if !self.scene[id].on_canvas {
                sounds::recall(self, id)?;
            }
            if !self.scene[id].on_canvas {
                return Ok(None);
            }
        }
        if goals.len() > 1 {
            placing::check_places(goals.iter().filter_map(|goal| {
                match [&goal.slot.root, &goals[0].slot.root] {
                    [Root::Property(shape, channel), Root::Property(first, _)]
                        if shape == first =>
                    {
                        Some(*channel)
                    }
                    _ => None,
                }
            }))?;
        }
        let mut tweening = Tweening::new(span);
        for Goal { mut slot, mut to } in goals {
            if let (Root::Property(shape, channel), GoalValue::Vector(point)) =
                (&mut slot.root, &mut to)
                && channel.prop == Prop::WorldPos
            {
                let pos = placing::pos_for(
                    &mut self.present(),
                    shape.id(),
                    channel.prop,
                    (*point).into(),
                )?;
                (*channel, *point) = (channel.stored(), pos.try_into()?);
            }
            if let GoalValue::Vector(to) = to {
                self.tween_slot(
                    &mut tweening,
                    slot.clone().half(Axes::X),
                    GoalValue::Number(to.x),
                )?;
                self.tween_slot(&mut tweening, slot.half(Axes::Y), GoalValue::Number(to.y))?;
            } else {
                self.tween_slot(&mut tweening, slot, to)?;
            }
        }
        Ok(Some(Activity::Tween(tweening)))
    }

    fn tween_slot(&mut self, tweening: &mut Tweening, slot: Slot, to: GoalValue) -> Result<()> {
        match &slot.root {
            Root::Property(shape, channel) if slot.path.is_empty() => {
                let mut from = self.present().property(shape, *channel)?;
                // A group with no paint reads as clear, but its members show in ink or in a file's colours.
                if self.scene[shape.id()].is_group()
                    && owner(&self.scene, shape.id(), channel.prop).is_none()
                {
                    from = Value::Paint(paint_of_members(&self.scene, shape.id(), channel.prop));
                }
                if lettering::recolors(&self.scene[shape.id()], channel.prop) {
                    let recolor = self.present().evaluate(shape.id(), Prop::Recolor)?.recolor();
                    let excerpt = self.present().evaluate(shape.id(), Aspects::OUTLINE)?.excerpt();
                    // No fill shows yet, so each glyph can go straight from its own colour to the goal.
                    if let GoalValue::Paint(goal) = &to
                        && recolor <= 0.0
                        && excerpt.is_some_and(|excerpt| excerpt.piece.has_only_own_colors())
                    {
                        from = goal.clone().into();
                    }
                    self.tween_property(
                        tweening,
                        shape,
                        Prop::Recolor.into(),
                        Ends::Numbers(recolor, 1.0),
                    );
                }
                let driven = if channel.is_stored_as_pos() {
                    placing::follow_tween(self, shape.id(), *channel, from.clone())?
                } else {
                    // Writing the value back refuses a property that can only be read.
                    self.scene.set(shape.id(), *channel, from.clone()).map(|()| *channel)?
                };
                self.note_setting(shape.id(), channel.prop);
                let ends = Ends::new(&slot, from.as_any(), to, self.scene.color_space)?;
                let ends = charts::suited(ends, &self.scene[shape.id()], channel.prop);
                self.tween_property(tweening, shape, driven, ends);
                if channel.prop == Prop::Reflow {
                    layouts::follow(self, shape.id(), channel.prop)?;
                }
            }
            Root::Property(..) => {
                return Err(Error::program(format!(
                    "a part of `{0}` cannot be tweened; tween a variable, and bind `{0}` to it",
                    slot.name()
                )));
            }
            Root::Variable(name, _) => {
                let variable = self.variables.find(self.site.scope, *name)?;
                self.present().evaluate_variable(variable, &path_of(&slot.path))?;
                tweening.variables.push(self.variables.start_tween(
                    variable,
                    slot,
                    to,
                    self.scene.color_space,
                    &tweening.span,
                )?);
            }
            Root::Foreign(..) => return Err(slot.unchangeable()),
        }
        Ok(())
    }

    fn tween_property(
        &mut self,
        tweening: &mut Tweening,
        shape: &ShapeRef,
        channel: Channel,
        ends: Ends,
    ) {
        let (id, span) = (shape.id(), tweening.span.clone());
        let kind = if span.timing.is_over(self.now()) {
            ChangeKind::Jumped
        } else {
            ChangeKind::Redirected
        };
        self.take_over(id, channel);
        self.drivers
            .add_tween(id, PropertyTween { channel, ends, timing: span.timing.clone(), span });
        self.commit(id, channel.changes(), kind);
        if !tweening.shapes.contains(shape) {
            tweening.shapes.push(shape.clone());
        }
    }

    /// `None` if either shape is not on the canvas, once the second has been added again.
    pub fn start_morph(
        &mut self,
        from: &ShapeRef,
        into: &ShapeRef,
        by: &MorphBy<ShapeRef>,
        span: Span,
    ) -> Result<Option<Activity>> {
        if !morphing::begin(self, from, into, by)? {
            return Ok(None);
        }
        let mut tweening = Tweening::new(span);
        self.tween_property(
            &mut tweening,
            from,
            Prop::MorphProgress.into(),
            Ends::Numbers(0.0, 1.0),
        );
        tweening.shapes.push(into.clone());
        Ok(Some(Activity::Morph(tweening)))
    }

    /// Leaves all as it is now, which for a tween whose time is over is its goal.
    pub fn stop(&mut self, activity: &Activity) -> Result<()> {
        match activity {
            Activity::Move(shape) => {
                self.drivers.remove_mover(shape.id());
                self.review_motion(shape.id(), ChangeKind::Redirected)
            }
            Activity::PausedMove(_) => Ok(()),
            Activity::Guide(shape, id) => guiding::stop(self, shape, *id),
            Activity::Tween(tweening) => self.stop_tween(tweening),
            Activity::Morph(tweening) => self.stop_morph(tweening),
            Activity::Loan(loan) => loans::end(self, loan),
        }
    }

    /// Holds an activity still. Unlike one that is stopped, it can be taken over meanwhile.
    pub fn pause(&mut self, activity: &mut Activity, courses: Vec<PausedCourse>) -> Result<()> {
        let now = self.now().floor();
        match activity {
            Activity::Move(shape) => {
                let paused =
                    Activity::PausedMove(Box::new(PausedMove { shape: shape.clone(), courses }));
                self.stop(&std::mem::replace(activity, paused))?;
            }
            Activity::Guide(_, id) => guiding::pause(self, *id),
            Activity::PausedMove(_) | Activity::Loan(_) => {}
            Activity::Tween(tweening) | Activity::Morph(tweening) => {
                self.retime(tweening, tweening.span.timing.paused(now))
            }
        }
        Ok(())
    }

    /// Adds the courses that are to be resumed once all activities have been.
    pub fn resume(&mut self, activity: &mut Activity, all: &mut Vec<PausedCourse>) -> Result<()> {
        let now = self.now().floor();
        match activity {
            Activity::Guide(_, id) => guiding::resume(self, *id),
            Activity::Move(_) | Activity::Loan(_) => {}
            Activity::PausedMove(paused) => {
                let PausedMove { shape, courses } = &mut **paused;
                all.append(courses);
                self.drivers.add_mover(shape.id());
                self.review_motion(shape.id(), ChangeKind::Redirected)?;
                *activity = Activity::Move(shape.clone());
            }
            Activity::Tween(tweening) | Activity::Morph(tweening) => {
                self.retime(tweening, tweening.span.timing.resumed(now))
            }
        }
        Ok(())
    }

    fn retime(&mut self, tweening: &mut Tweening, timing: Timing) {
        let new = Rc::new(Span { timing, location: tweening.span.location });
        let old = std::mem::replace(&mut tweening.span, new.clone());
        for id in tweening.shapes.iter().map(ShapeRef::id) {
            self.drivers.retime_tweens(id, &old, &new);
            self.loans.retime_tweens(id, &old, &new);
            self.record(id, ChangeKind::Redirected);
        }
        tweening.variables.iter().for_each(|part| self.variables.retime_tween(part, &old, &new));
    }

    fn is_driven_by(&self, id: NodeId, tweening: &Tweening) -> bool {
        self.drivers[id].tweens().iter().any(|tween| Rc::ptr_eq(&tween.span, &tweening.span))
    }

    fn stop_tween(&mut self, tweening: &Tweening) -> Result<()> {
        let (now, span) = (self.now(), &tweening.span);
        for id in tweening.shapes.iter().map(ShapeRef::id) {
            self.catch_up(id)?;
            if span.timing.is_over(now) && self.is_driven_by(id, tweening) {
                if self.drivers.drop_pin(id) {
                    self.record(id, ChangeKind::Shifted);
                }
                self.drivers[id].apply(&mut self.scene[id], now, self.clock.rate())?;
            }
            self.loans.end_tweens(id, span, now);
            let ended = self.drivers.end_tweens_of(id, span);
            self.commit(id, ended, ChangeKind::Redirected);
            if self.drivers[id].bound().meets(Aspects::POSITION) {
                placing::release_tweened_edges(self, id)?;
            }
        }
        tweening.variables.iter().for_each(|part| self.variables.stop_tween(part, span, now));
        Ok(())
    }

    /// A morph that is cut off leaves the first shape half changed.
    fn stop_morph(&mut self, tweening: &Tweening) -> Result<()> {
        let (from, into) = (&tweening.shapes[0], &tweening.shapes[1]);
        let is_complete =
            self.is_driven_by(from.id(), tweening) && tweening.span.timing.is_over(self.now());
        self.stop_tween(tweening)?;
        self.assign(into.id(), Prop::Visible, true.into())?;
        if is_complete {
            self.scene[from.id()].morph = None;
            self.remove(from)?;
        }
        Ok(())
    }
}

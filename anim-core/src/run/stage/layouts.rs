//! Keeping the [rules](super::rules) of `layout`, `anchor` and `around` in step with those properties.

use super::{ChangeKind, Stage, rules};
use crate::limits::MAX_LAYOUT_MEMBERS;
use crate::run::drivers::{Drivers, Rule};
use crate::run::tween::Timing;
use crate::run::warnings::Topic;
use crate::scene::{Anchor, Aspects, Channel, Kind, Node, NodeId, Prop, SceneView};
use crate::value::{Ease, Vec2};
use crate::{Error, Result};

/// The `padding` of a shape that is `around` another, unless it names one.
const CLEARANCE: f64 = 8.0;

#[inline]
pub(super) fn has_rules(prop: Prop) -> bool {
    matches!(prop, Prop::Layout | Prop::Anchor | Prop::Around | Prop::Reflow)
}

/// For a shape that has just come onto the canvas with these properties.
pub(super) fn finish_declaration(stage: &mut Stage, id: NodeId, declared: &[Prop]) -> Result<()> {
    if declared.contains(&Prop::Reflow) {
        stage.drivers.begin_reflow(id, Some(stage.clock.now()));
    }
    declared
        .iter()
        .filter(|&&prop| has_rules(prop))
        .try_for_each(|&prop| follow(stage, id, prop))?;
    join(stage, id)?;
    warn_of_idle_settings(stage, id, declared);
    let placer = [(Rule::Place, "its group's `layout`"), (Rule::AroundPos, "`around`")];
    let Some((rule, placer)) =
        placer.into_iter().find(|(rule, _)| !stage.drivers.ruled_by(id, *rule).is_empty())
    else {
        return Ok(());
    };
    for &prop in declared {
        let set = Channel::from(prop).stored().prop;
        if set == Prop::Pos || set == Prop::Size && rule == Rule::AroundPos {
            stage.warnings.note(stage.site.location, Topic::IgnoredProperty(prop.name()), || {
                format!("`{}` does nothing here, since {placer} gives it; to shift the picture, set `offset`", prop.name())
            });
        }
    }
    Ok(())
}

#[inline]
fn warn_of_idle_settings(stage: &Stage, id: NodeId, declared: &[Prop]) {
    let is_group = stage.scene[id].geometry.kind() == Some(Kind::Group);
    let needed = if is_group { Prop::Layout } else { Prop::Around };
    let is_idle = |prop: &&Prop| {
        **prop == Prop::Padding || is_group && matches!(prop, Prop::Gap | Prop::AlignItems)
    };
    if let Some(idle) = declared.iter().find(is_idle).filter(|_| !declared.contains(&needed)) {
        stage.warnings.note(stage.site.location, Topic::IgnoredProperty(idle.name()), || {
            format!("`{}` does nothing without `{}`", idle.name(), needed.name())
        });
    }
}

/// After a command has set a property that [`has_rules`], or has started to drive it.
#[inline(never)]
pub(super) fn follow(stage: &mut Stage, id: NodeId, prop: Prop) -> Result<()> {
    let node = &stage.scene[id];
    match prop {
        Prop::Anchor if node.geometry.kind() == Some(Kind::Group) => {
            if stage.drivers.is_on(id, prop, node.anchor != Anchor::Origin) {
                return rules::impose(stage, id, Prop::Shift.into(), Rule::Shift);
            }
            stage.assign(id, Prop::Shift, Vec2::ZERO.into())
        }
        Prop::Layout => {
            switch_layout(stage, id, stage.drivers.is_on(id, prop, node.has_a_layout()))
        }
        Prop::Around if stage.drivers.is_on(id, prop, node.around().is_some()) => {
            if !node.has_set(Prop::Padding) {
                stage.scene.set(id, Prop::Padding, CLEARANCE.into())?;
            }
            rules::impose(stage, id, Prop::Size.into(), Rule::AroundSize)?;
            rules::impose(stage, id, Prop::Pos.into(), Rule::AroundPos)
        }
        Prop::Around => {
            lift_around(stage, id);
            join(stage, id)
        }
        Prop::Reflow if stage.drivers[id].reflow().is_none() => {
            stage.drivers.begin_reflow(id, None);
            note_places_of(stage, id)
        }
        _ => Ok(()),
    }
}

fn switch_layout(stage: &mut Stage, group: NodeId, is_on: bool) -> Result<()> {
    if is_on == stage.drivers.binds(group, Prop::Arrangement) {
        return Ok(());
    }
    for (prop, rule) in [(Prop::Arrangement, Rule::Arrangement), (Prop::Extent, Rule::Extent)] {
        if is_on {
            rules::impose(stage, group, prop.into(), rule)?;
        } else {
            rules::lift(stage, group, rule, |_| true);
        }
    }
    for member in Vec::from_iter(stage.scene.members(Some(group)).iter()) {
        let node = &stage.scene[member];
        if let Some(reflow) = stage.drivers.reflow_mut(group) {
            reflow.start_from(node.serial, node.pos);
        }
        join(stage, member)?;
    }
    Ok(())
}

/// The group whose layout has a place for a shape.
#[inline]
pub(super) fn placer_of(stage: &Stage, id: NodeId) -> Option<NodeId> {
    let node = &stage.scene[id];
    let group = node.parent.filter(|&parent| stage.drivers.binds(parent, Prop::Arrangement));
    group.filter(|_| takes_a_place(&stage.drivers, id, node))
}

#[inline]
pub(super) fn takes_a_place(drivers: &Drivers, id: NodeId, node: &Node) -> bool {
    node.sound().is_none()
        && node.joint().is_none()
        && !drivers.is_on(id, Prop::Around, node.around().is_some())
}

/// For a shape that has been given back the rules that it had when the group of this serial number placed it.
pub(super) fn review(stage: &mut Stage, id: NodeId, placer: Option<u64>) -> Result<()> {
    if !stage.drivers.is_on(id, Prop::Around, stage.scene[id].around().is_some()) {
        lift_around(stage, id);
    }
    let is_as_it_was = placer_of(stage, id).map(|group| stage.scene[group].serial) == placer;
    if is_as_it_was { Ok(()) } else { join(stage, id) }
}

fn lift_around(stage: &mut Stage, id: NodeId) {
    [Rule::AroundSize, Rule::AroundPos]
        .into_iter()
        .for_each(|rule| rules::lift(stage, id, rule, |_| true));
}

/// Frees a member at the place that it had when the layout was last worked out. So those that a loop
/// takes out stay where they showed, and the layout is not worked out again for each.
#[inline]
pub(super) fn leave(stage: &mut Stage, id: NodeId) -> Result<()> {
    let (Some(group), [_, ..]) =
        (stage.scene[id].parent, &stage.drivers.ruled_by(id, Rule::Place)[..])
    else {
        return Ok(());
    };
    let serial = stage.scene[id].serial;
    if stage.scene[group].arrangement().is_none_or(|last| !last.places.contains_key(&serial)) {
        stage.present().evaluate(group, Prop::Arrangement)?;
    }
    let place = rules::last_place_in(&stage.present(), group, id);
    for (channel, place) in
        stage.drivers.ruled_by(id, Rule::Place).into_iter().filter_map(|it| Some((it, place?)))
    {
        stage.scene.set(id, channel, place.into())?;
    }
    rules::lift(stage, id, Rule::Place, |_| true);
    Ok(())
}

/// For a `morph` between two members of a layout. The second gets the place of the first, and each is put
/// where it would be without the other, which is where the morph is to start and to end.
/// Returns whether they are such a pair.
pub(super) fn hand_over(stage: &mut Stage, from: NodeId, into: NodeId) -> Result<bool> {
    let Some(group) = placer_of(stage, from).filter(|&group| placer_of(stage, into) == Some(group))
    else {
        return Ok(false);
    };
    let order = stage.present().evaluate(from, Prop::Order)?.order();
    stage.assign(into, Prop::Order, order.into())?;
    for (id, other) in [(from, into), (into, from)] {
        if id == into {
            stage.scene.swap_places(from, into);
        }
        let arrangement = rules::arrange(&mut stage.present(), group, |member| member != other)?;
        let place = arrangement.places.get(&stage.scene[id].serial).copied();
        for (channel, place) in
            stage.drivers.ruled_by(id, Rule::Place).into_iter().filter_map(|it| Some((it, place?)))
        {
            stage.assign(id, channel, place.into())?;
        }
    }
    let serial = stage.scene[into].serial;
    stage.drivers.reflow_mut(group).into_iter().for_each(|reflow| reflow.forget(serial));
    Ok(true)
}

/// Hands a shape to the layout of its parent, or frees it if there is none.
#[inline]
pub(super) fn join(stage: &mut Stage, id: NodeId) -> Result<()> {
    let Some(group) = placer_of(stage, id) else {
        rules::lift(stage, id, Rule::Place, |_| true);
        return Ok(());
    };
    if stage.scene.members(Some(group)).len() > MAX_LAYOUT_MEMBERS {
        return Err(Error::limit(format!(
            "a layout has at most {MAX_LAYOUT_MEMBERS} members; nest layouts, or give each shape its `pos`"
        )));
    }
    rules::impose(stage, id, Prop::Pos.into(), Rule::Place)
}

/// For an evaluated shape that is about to be given this parent, so that it glides from where it is.
pub(super) fn note_departure(stage: &mut Stage, id: NodeId, group: NodeId) -> Result<()> {
    if stage.drivers[group].reflow().is_none() || !stage.scene[id].on_canvas {
        return Ok(());
    }
    let mut view = stage.present();
    view.evaluate_groups(id)?;
    view.evaluate_groups(group)?;
    view.evaluate(group, Aspects::PLACEMENT)?;
    let (node, back) = (view.node(id), view.to_world(group).inverse());
    let place = back.map(|back| back.after(view.parent_to_world(id)).point(node.pos));
    let serial = node.serial;
    if let Some((reflow, place)) = stage.drivers.reflow_mut(group).zip(place) {
        reflow.start_from(serial, place);
    }
    Ok(())
}

/// For the start and the end of each instant: what changes between the two glides.
#[inline]
pub(in crate::run) fn note_places(stage: &mut Stage) -> Result<()> {
    if stage.drivers.reflowing().is_empty() {
        return Ok(());
    }
    stage.drivers.forget_freed_reflows();
    stage.drivers.reflowing().to_vec().into_iter().try_for_each(|id| note_places_of(stage, id))
}

fn note_places_of(stage: &mut Stage, group: NodeId) -> Result<()> {
    if !stage.scene[group].on_canvas || !stage.drivers.binds(group, Prop::Arrangement) {
        return Ok(());
    }
    let seconds = stage.present().evaluate(group, Prop::Reflow)?.reflow();
    let timing = Timing::new(stage.now(), stage.clock.after(seconds)?, Ease::default());
    let arrangement = stage.present().evaluate(group, Prop::Arrangement)?.arrangement().cloned();
    if let Some((reflow, arrangement)) = stage.drivers.reflow_mut(group).zip(arrangement)
        && reflow.note(&arrangement, &timing)
    {
        stage.record(group, ChangeKind::Redirected);
    }
    Ok(())
}

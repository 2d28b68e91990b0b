//! Joints as shapes: each is drawn between its bodies, wherever they are.

use super::evaluator::Evaluator;
use super::memo::Memo;
use super::{Stage, rules};
use crate::Result;
use crate::program::Queries;
use crate::run::drivers::Rule;
use crate::scene::{Aspects, NodeId, Prop, SceneView};
use crate::value::{Transform, Vec2};

#[inline]
pub(super) fn finish_declaration(stage: &mut Stage, id: NodeId) -> Result<()> {
    if stage.scene[id].joint().is_none() {
        return Ok(());
    }
    stage.scene[id].check_bodies()?;
    // Forgetting the freed ones whenever the list doubles keeps that linear.
    if stage.joints.len().is_power_of_two() {
        stage.joints = all_joints(stage);
    }
    stage.joints.push(id);
    rules::impose(stage, id, Prop::Span.into(), Rule::Span)
}

/// Oldest first, with those that are removed.
pub(in crate::run) fn all_joints(stage: &Stage) -> Vec<NodeId> {
    let mut all = Vec::from_iter(
        stage.joints.iter().copied().filter(|&id| stage.scene[id].joint().is_some()),
    );
    all.sort_by_key(|&id| stage.scene[id].serial);
    all.dedup();
    all
}

/// Panics unless the list has all joints.
pub(super) fn validate(stage: &Stage) {
    let all = stage.scene.nodes().values().filter(|node| node.joint().is_some());
    assert_eq!(all_joints(stage).len(), all.count());
}

/// In its own space.
pub(super) fn span_of(view: &mut Evaluator<'_, impl Memo>, id: NodeId) -> Result<Vec<Vec2>> {
    view.evaluate_groups(id)?;
    let node = view.evaluate(id, Aspects::PLACEMENT | Aspects::FORM | Aspects::ENDS)?;
    let Some(joint) = node.joint() else { return Ok(Vec::new()) };
    let first = (node.body(), joint.from);
    let ends =
        [first.clone(), if joint.link.has_length() { (node.other(), joint.to) } else { first }];
    let back = view.to_world(id).inverse().unwrap_or(Transform::IDENTITY);
    let place = |(shape, point)| match &shape {
        Some(shape) => Ok(back.point(view.space_of(shape)?.point(point))),
        None => Ok(point),
    };
    ends.into_iter().map(place).collect()
}

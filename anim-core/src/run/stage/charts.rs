//! What follows from declaring and tweening `axes`, and their ticks from one frame to the next.

use std::rc::Rc;

use super::Stage;
use crate::Result;
use crate::run::tween::Ends;
use crate::scene::{Aspects, Kind, Node, NodeId, Prop};
use crate::value::Moment;
use crate::value::math::pow;

/// The seconds that a tick takes to fade in or out.
const FADE: f64 = 0.2;

/// The strokes of axes, and the bolder ones of the lines on them, suit their labels unless they are given.
#[inline]
pub(super) fn finish_declaration(stage: &mut Stage, id: NodeId, declared: &[Prop]) -> Result<()> {
    let scene = &mut stage.scene;
    let (axes, weight) = match scene[id].geometry.kind() {
        Some(Kind::Axes) => (Some(id), 0.1),
        Some(Kind::Line | Kind::Path) => (scene[id].parent, 0.16),
        _ => return Ok(()),
    };
    if let Some(chart) = scene[id].chart_mut() {
        chart.finish_declaration()?;
        stage.charts.push(id);
    }
    let chart = axes
        .and_then(|axes| scene[axes].chart())
        .filter(|_| !declared.contains(&Prop::StrokeWidth));
    if let Some(em) = chart.map(|chart| chart.font_size()) {
        // In halves of a pixel, and never thinner than it can be drawn cleanly.
        scene[id].stroke_width = ((2.0 * weight * em).round() / 2.0).max(1.0);
    }
    Ok(())
}

/// The range of a log scale is tweened by equal ratios, which looks even.
#[inline]
pub(super) fn suited(ends: Ends, node: &Node, prop: Prop) -> Ends {
    let is_log = match (prop, node.chart()) {
        (Prop::XRange, Some(chart)) => chart.x().is_log,
        (Prop::YRange, Some(chart)) => chart.y().is_log,
        _ => false,
    };
    match ends {
        Ends::Numbers(from, to) if is_log && from > 0.0 && to > 0.0 => {
            Ends::Values(Rc::new(move |t| (pow(from, 1.0 - t) * pow(to, t)).into()))
        }
        ends => ends,
    }
}

/// For a scene that is all evaluated.
pub(super) fn fade_ticks(stage: &mut Stage) -> Result<()> {
    stage.charts.retain(|&id| stage.scene[id].chart().is_some());
    // A freed slot may have come to hold other axes.
    stage.charts.sort_unstable();
    stage.charts.dedup();
    for id in stage.charts.clone() {
        let Some(chart) = stage.scene[id].chart().filter(|_| stage.scene[id].on_canvas) else {
            continue;
        };
        chart
            .check()
            .map_err(|error| error.at(stage.added_at(id).unwrap_or(stage.site.location)))?;
        if !chart.is_at_rest() {
            let step = step_of(stage, id);
            stage.scene[id].chart_mut().into_iter().for_each(|chart| chart.fade(step));
        }
    }
    Ok(())
}

/// What an assignment changes is there at once, and what a tween does is there by its end.
fn step_of(stage: &Stage, id: NodeId) -> f64 {
    let (drive, rate) = (&stage.drivers[id], stage.clock.rate());
    let tweens =
        drive.tweens().iter().filter(|tween| tween.channel.changes().meets(Aspects::OUTLINE));
    let left =
        tweens.map(|tween| rate.seconds_between(stage.now(), Moment::from(tween.timing.end)));
    let seconds =
        if drive.bound().meets(Aspects::OUTLINE) { FADE } else { left.fold(0.0, f64::max) };
    1.0 / (seconds.min(FADE) * f64::from(rate.fps())).max(1.0)
}

/// Panics unless the list has all axes.
pub(super) fn validate(stage: &Stage) {
    let mut all = stage.scene.nodes().iter().filter(|(_, node)| node.chart().is_some());
    assert!(all.all(|(id, _)| stage.charts.contains(&id)));
}

//! Each blur and each shadow is a picture of its own while a frame is drawn, so their area is limited.
//!
//! Drawing cannot fail, so the run checks it.

use std::collections::BTreeMap;

use super::Stage;
use crate::limits::MAX_BLURRED_PIXELS;
use crate::scene::{Node, NodeId, Scene, SceneView, box_under};
use crate::value::Vec2;
use crate::{Error, Result};

/// How many deviations a blur spreads.
const SPREAD: f64 = 3.0;

/// By serial, the shapes that have been given a `blur` or a `shadow`.
#[derive(Clone, Default)]
pub(super) struct Blurs(BTreeMap<u64, NodeId>);

impl Blurs {
    pub fn note(&mut self, scene: &Scene, id: NodeId) {
        self.0.insert(scene[id].serial, id);
    }

    /// Panics unless it has all that have one.
    pub fn validate(&self, scene: &Scene) {
        for (id, node) in scene.nodes().iter().filter(|(_, node)| has_one(node)) {
            assert_eq!(self.0.get(&node.serial), Some(&id));
        }
    }
}

pub(super) fn has_one(node: &Node) -> bool {
    node.may_have_effects() && (node.blur() > 0.0 || node.shadow().a > 0)
}

/// For a scene that is all evaluated.
pub(super) fn check_area(stage: &mut Stage) -> Result<()> {
    let scene = &stage.scene;
    let most_of_one = 2 * u64::from(scene.width()) * u64::from(scene.height());
    if stage.blurs.0.len() as u64 * most_of_one <= MAX_BLURRED_PIXELS {
        return Ok(());
    }
    stage.blurs.0.retain(|&serial, id| scene[*id].serial == serial);
    let mut pixels = 0;
    for &id in stage.blurs.0.values() {
        pixels += pixels_of(scene, id);
        if pixels > MAX_BLURRED_PIXELS {
            let error = Error::limit(format!(
                "the blurs and shadows of this frame cover more than {MAX_BLURRED_PIXELS} pixels in all; \
                 give the `blur` or the `shadow` to a group, and not to each of its members"
            ));
            return Err(error.at(stage.added_at(id).unwrap_or(stage.site.location)));
        }
    }
    Ok(())
}

fn pixels_of(scene: &Scene, id: NodeId) -> u64 {
    let node = &scene[id];
    let shows = |id: NodeId| scene[id].visible && scene[id].opacity > 0.0;
    if !node.on_canvas || !has_one(node) || !scene.lineage(id).all(shows) {
        return 0;
    }
    let place = scene.view().after(scene.to_world(id));
    let Some(bounds) = box_under(scene, id, place, |member| member.visible) else { return 0 };
    let covered = |blur: f64, shift: Vec2| {
        let reach = place.reach() * (SPREAD * blur + node.stroke_width.max(0.0) / 2.0);
        let min = (bounds.min + shift - reach).max(Vec2::ZERO);
        let size = ((bounds.max + shift + reach).min(scene.size()) - min).max(Vec2::ZERO);
        (size.x * size.y) as u64
    };
    let (blur, offset) = (node.blur().max(0.0), node.shadow_offset() * place.scale());
    let of_shadow = Vec2::new(blur, node.shadow_blur().max(0.0)).length();
    u64::from(blur > 0.0) * covered(blur, Vec2::ZERO)
        + u64::from(node.shadow().a > 0) * covered(of_shadow, offset)
}

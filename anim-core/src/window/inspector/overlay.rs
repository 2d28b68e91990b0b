//! Outlines, velocities and contact normals, drawn over the picture.

use super::scene_builder::{Labels, SceneBuilder};
use super::theme::{AMBER, GREEN, PINK};
use crate::Run;
use crate::scene::Scene;
use crate::scene::SceneView;
use crate::value::Vec2;
use crate::value::colors::TRANSPARENT;
use crate::window::area::Letterbox;

/// More would hide the picture and slow the window.
const MOST_OUTLINES: usize = 2000;
/// A velocity's arrow ends where the shape would be after this many seconds.
const LOOK_AHEAD: f64 = 0.2;
const LONGEST_ARROW: f64 = 160.0;
/// More arrows than this are drawn thin.
const CROWD: usize = 100;
const NORMAL_LENGTH: f64 = 28.0;
const CONTACT_FADES_IN: f64 = 1.0;

/// With no run it is clear.
pub(super) fn draw(run: Option<&Run>, picture: Letterbox, labels: &mut Labels) -> Scene {
    let mut builder = SceneBuilder::new(picture.area.size, TRANSPARENT, labels);
    let Some(run) = run else { return builder.finish() };
    let view = run.scene().view();
    let shown = |point: Vec2| view.point(point) * picture.scale;

    let mut arrows = Vec::new();
    for outline in run.outlines().take(MOST_OUTLINES) {
        let corners: Vec<Vec2> = outline.corners.into_iter().map(shown).collect();
        if corners.iter().all(|corner| corner.is_finite()) {
            builder.outline(corners, GREEN.with_alpha(0.85));
            let travel = view.vector(outline.velocity) * (picture.scale * LOOK_AHEAD);
            arrows.push((shown(outline.pos), travel));
        }
    }
    arrows.retain(|(_, travel)| travel.length() >= 1.0);
    let width = if arrows.len() > CROWD { 0.7 } else { 2.0 };
    for (from, travel) in arrows {
        builder.arrow(
            from,
            from + travel.normalize() * travel.length().min(LONGEST_ARROW),
            width,
            AMBER,
        );
    }
    for contact in run.past_contacts() {
        let strength = 1.0 - (run.time() - contact.seconds) / CONTACT_FADES_IN;
        if strength > 0.0 {
            let (point, color) = (shown(contact.point), PINK.with_alpha(strength.sqrt()));
            let normal = view.vector(contact.normal).normalize();
            builder.dot(point, 3.0, color);
            builder.arrow(point, point + normal * NORMAL_LENGTH, 2.0, color);
        }
    }
    builder.finish()
}

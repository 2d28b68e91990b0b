//! Scales that a file can be drawn at.

use super::Renderer;
use crate::limits::MAX_SIDE;
use crate::scene::Scene;
use crate::{Error, ErrorKind, Result};

impl Renderer {
    /// Refuses a scale that [`scale`](Self::scale) would quietly change.
    pub(crate) fn checked(scene: &Scene, scale: f64) -> Result<Self> {
        scaled_size(scene, scale).map(|_| Self::new().scale(scale))
    }
}

/// The width and height of a scene's frames at a scale.
pub(crate) fn scaled_size(scene: &Scene, scale: f64) -> Result<[u32; 2]> {
    if !(scale.is_finite() && scale > 0.0) {
        let message = format!("the scale is {scale}, but must be a number above 0");
        return Err(Error::new(ErrorKind::Usage, message));
    }
    let sides = [scene.width(), scene.height()].map(|side| (f64::from(side) * scale).round());
    if sides.iter().all(|side| (1.0..=f64::from(MAX_SIDE)).contains(side)) {
        return Ok(sides.map(|side| side as u32));
    }
    let [width, height] =
        sides.map(|side| if side < 1e9 { side.to_string() } else { format!("{side:.1e}") });
    Err(Error::limit(format!(
        "at this scale a frame is {width}×{height}, but each side must be from 1 to {MAX_SIDE} pixels"
    )))
}

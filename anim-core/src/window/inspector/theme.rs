use crate::value::{Color, hex};

pub(super) const SIDE: Color = hex("#161a22");
pub(super) const BAR: Color = hex("#1c212b");
pub(super) const RULE: Color = hex("#2b3240");
pub(super) const RAISED: Color = hex("#303849");
pub(super) const SEEN: Color = hex("#56627c");
pub(super) const TEXT: Color = hex("#e4e8f0");
pub(super) const DIM: Color = hex("#8f9ab0");
pub(super) const BLUE: Color = hex("#62adff");
pub(super) const GREEN: Color = hex("#3ddc97");
pub(super) const AMBER: Color = hex("#ffb938");
pub(super) const PINK: Color = hex("#ff5fb0");
pub(super) const RED: Color = hex("#ff8080");
pub(super) const RED_GROUND: Color = hex("#3a1c22");

pub(super) const MARGIN: f64 = 14.0;
pub(super) const BODY: f64 = 12.5;
pub(super) const SMALL: f64 = 11.0;

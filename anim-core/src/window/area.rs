//! Rectangles of whole pixels in the window, and the canvas fitted into one.

use crate::scene::Scene;
use crate::value::Vec2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    /// No side is less than 1: no system allows a window of no size.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width: width.max(1), height: height.max(1) }
    }

    pub fn of(scene: &Scene) -> Self {
        Self::new(scene.width(), scene.height())
    }

    /// Rounds as the renderer does.
    pub fn scaled(self, scale: f64) -> Self {
        let side = |side: u32| (f64::from(side) * scale).round() as u32;
        Self::new(side(self.width), side(self.height))
    }

    /// The largest scale at which it fits.
    pub fn scale_within(self, room: Self) -> f64 {
        let ratio = |room: u32, own: u32| f64::from(room) / f64::from(own);
        ratio(room.width, self.width).min(ratio(room.height, self.height))
    }

    pub fn to_vec2(self) -> Vec2 {
        Vec2::from((self.width, self.height))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Area {
    pub left: u32,
    pub top: u32,
    pub size: Size,
}

impl Area {
    pub fn whole(size: Size) -> Self {
        Self { left: 0, top: 0, size }
    }

    pub fn origin(self) -> Vec2 {
        Vec2::from((self.left, self.top))
    }

    pub fn contains(self, point: Vec2) -> bool {
        let (own, size) = (point - self.origin(), self.size.to_vec2());
        (0.0..size.x).contains(&own.x) && (0.0..size.y).contains(&own.y)
    }
}

/// The canvas, as large as it fits in the middle of some room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Letterbox {
    pub area: Area,
    pub scale: f64,
    canvas: Size,
}

impl Letterbox {
    pub fn new(canvas: Size, room: Size) -> Self {
        let scale = canvas.scale_within(room);
        let size = canvas.scaled(scale);
        let (left, top) = ((room.width - size.width) / 2, (room.height - size.height) / 2);
        Self { area: Area { left, top, size }, scale, canvas }
    }

    /// The point of the canvas that is nearest to a point of the window. It is cut to hundredths,
    /// which keeps recordings short.
    pub fn to_canvas(self, point: Vec2) -> Vec2 {
        let own = (point - self.area.origin()) / self.scale;
        let tidy = |along: f64, side: u32| {
            (along * 100.0).round().clamp(0.0, f64::from(side) * 100.0 - 1.0) / 100.0
        };
        Vec2::new(tidy(own.x, self.canvas.width), tidy(own.y, self.canvas.height))
    }
}

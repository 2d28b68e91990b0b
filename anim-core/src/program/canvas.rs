use super::Expr;
use crate::Location;
use crate::scene::Font;
use crate::value::colors::WHITE;
use crate::value::{Color, ColorSpace, Seed, Vec2};

/// The data of `canvas { … }`. It is evaluated and checked when the animation starts.
#[derive(Clone, Debug)]
#[must_use]
pub struct Canvas {
    pub(crate) size: Expr<Vec2>,
    pub(crate) background: Expr<Color>,
    pub(crate) fps: Expr<f64>,
    pub(crate) title: Expr<String>,
    pub(crate) seed: Expr<Seed>,
    pub(crate) color_space: Option<Expr<ColorSpace>>,
    pub(crate) font: Option<Expr<Font>>,
    pub(crate) location: Location,
}

impl Canvas {
    /// 640×480, white, 60 frames a second, seed 0.
    #[track_caller]
    pub fn new() -> Self {
        Self {
            size: Expr::constant("(640, 480)", Vec2::new(640.0, 480.0)),
            background: Expr::constant("WHITE", WHITE),
            fps: Expr::constant("60", 60.0),
            title: Expr::constant("\"anim\"", "anim".to_owned()),
            seed: Expr::constant("0", Seed::default()),
            color_space: None,
            font: None,
            location: Location::caller(),
        }
    }

    /// Sets the width and height, which are rounded to whole pixels.
    pub fn size(self, size: impl Into<Expr<Vec2>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// Sets the background. Files that have transparency keep that of the background.
    pub fn background(self, background: impl Into<Expr<Color>>) -> Self {
        Self { background: background.into(), ..self }
    }

    /// Sets the frames a second, a whole number.
    pub fn fps(self, fps: impl Into<Expr<f64>>) -> Self {
        Self { fps: fps.into(), ..self }
    }

    /// Sets the window's title.
    pub fn title(self, title: impl Into<Expr<String>>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets how the colours of tweens, morphs and gradients blend. Without it, tweens and morphs go
    /// through Oklch, and gradients through sRGB.
    pub fn color_space(self, color_space: impl Into<Expr<ColorSpace>>) -> Self {
        Self { color_space: Some(color_space.into()), ..self }
    }

    /// Sets the font of each text that names none. Formulas and code fall back on it.
    pub fn font(self, font: impl Into<Expr<Font>>) -> Self {
        Self { font: Some(font.into()), ..self }
    }

    /// Sets where chance comes from.
    pub fn seed(self, seed: impl Into<Expr<Seed>>) -> Self {
        Self { seed: seed.into(), ..self }
    }
}

impl Default for Canvas {
    #[track_caller]
    fn default() -> Self {
        Self::new()
    }
}

use super::{Command, Expr};
use crate::Location;
use crate::value::colors::WHITE;
use crate::value::{Color, Seed, Vec2};

/// A whole program: a canvas and the story that plays on it. [`animation!`](crate::animation) makes one.
///
/// It is only data, so it can be started any number of times. It is not `Send`: to use one on
/// another thread, build it there.
///
/// ```
/// use anim_core::prelude::*;
/// let fade = animation! {
///     let dot = circle { pos: canvas.center };
///     tween dot.opacity to 0 over 1s;
/// };
/// assert_eq!(fade.start()?.scene().shape_count(), 1);
/// # Ok::<(), anim_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "an animation does nothing until it is run: end it with `.main()`"]
pub struct Animation {
    canvas: Canvas,
    story: Command,
}

impl Animation {
    /// An animation whose top block is these commands.
    #[track_caller]
    pub fn new(canvas: Canvas, story: impl IntoIterator<Item = Command>) -> Self {
        Self { canvas, story: Command::block(story) }
    }

    pub(crate) fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    /// Its top block.
    pub fn story(&self) -> &Command {
        &self.story
    }
}

/// The data of `canvas { … }`. It is evaluated and checked when the animation starts.
#[derive(Clone, Debug)]
#[must_use]
pub struct Canvas {
    pub(crate) size: Expr<Vec2>,
    pub(crate) background: Expr<Color>,
    pub(crate) fps: Expr<f64>,
    pub(crate) title: Expr<String>,
    pub(crate) seed: Expr<Seed>,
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

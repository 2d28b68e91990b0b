//! The real window: pixels out, events in. Each system's back end has a `Screen` with the same
//! methods.
//!
//! X11 is spoken directly, which needs no C library or input method, and works at any colour depth.

#[cfg(any(windows, target_os = "macos"))]
mod winit;
#[cfg(not(any(windows, target_os = "macos")))]
mod x11;

use std::fmt::Display;

#[cfg(any(windows, target_os = "macos"))]
pub(super) use self::winit::Screen;
#[cfg(not(any(windows, target_os = "macos")))]
pub(super) use self::x11::Screen;
use super::area::Size;
use crate::{Error, ErrorKind};

/// The top left corner of a window's frame on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub left: i32,
    pub top: i32,
}

fn shrunk_to_fit(size: Size, screen: Size) -> Size {
    size.scaled(size.scale_within(screen).min(1.0))
}

fn on_one_line(title: &str) -> String {
    title.replace(char::is_control, " ")
}

fn cannot_open(problem: impl Display) -> Error {
    let advice = "write files instead, as with `--out frames/` or `--out clip.gif`";
    Error::new(ErrorKind::Window, format!("{problem}; {advice}"))
}

fn cannot_update(cause: impl Display) -> Error {
    Error::new(ErrorKind::Window, format!("cannot update the window: {cause}"))
}

//! What minifb leaves out, where the system has another way to it.

use crate::window::area::Size;
use crate::window::event::Event;

/// The top left corner of a window's frame on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub left: i32,
    pub top: i32,
}

/// What has happened to the window since it was last asked.
#[derive(Debug, Default)]
pub(super) struct DesktopEvents {
    /// Presses and releases, each after the place where it happened, and the wheel.
    pub mouse: Vec<Event>,
    pub focus_left: bool,
    /// It came back after it last left.
    pub focus_returned: bool,
    pub is_exposed: bool,
    pub is_destroyed: bool,
}

pub(super) trait Desktop {
    fn size(&self) -> Size;
    fn attach(&mut self, window: &minifb::Window) -> Option<()>;
    fn events(&self) -> DesktopEvents;
    fn position(&self) -> Option<Position>;
    fn resize(&self, size: Size) -> Option<()>;
}

pub(super) fn connect() -> Option<Box<dyn Desktop>> {
    #[cfg(target_os = "linux")]
    return Some(Box::new(super::x11::X11::connect()?));
    #[cfg(not(target_os = "linux"))]
    None
}

//! The real window: pixels out, events in.

mod desktop;
mod keys;
#[cfg(target_os = "linux")]
mod x11;

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

pub(crate) use desktop::Position;
use desktop::{Desktop, DesktopEvents};
use minifb::{MouseButton, MouseMode, ScaleMode};

use super::area::Size;
use super::event::Event;
use crate::value::{Mouse, Vec2};
use crate::{Error, ErrorKind, Result};

/// Stands in for a screen whose size is not known.
const LARGE_SCREEN: Size = Size { width: 3840, height: 2160 };
/// How often to show the same pixels again on systems that send no expose event.
const REPAINT_INTERVAL: Duration = Duration::from_millis(250);
const MOUSE_BUTTONS: [(MouseButton, Mouse); 3] = [
    (MouseButton::Left, Mouse::Left),
    (MouseButton::Right, Mouse::Right),
    (MouseButton::Middle, Mouse::Middle),
];

pub(super) struct Screen {
    window: minifb::Window,
    desktop: Option<Box<dyn Desktop>>,
    keys: Receiver<Event>,
    /// Where the pointer was last said to be, and the window's size then.
    pointer: Option<(Vec2, Size)>,
    polled_buttons: [bool; 3],
    was_active: bool,
    painted: Option<Instant>,
    is_destroyed: bool,
}

impl Screen {
    /// A size that the screen has no room for is scaled down.
    pub fn open(title: &str, size: Size, position: Option<Position>) -> Result<Self> {
        let mut desktop = desktop::connect();
        let room = desktop.as_ref().map_or(LARGE_SCREEN, |desktop| desktop.size());
        let Size { width, height } = size.scaled(size.scale_within(room).min(1.0));
        let options = minifb::WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..Default::default()
        };
        let title = title.replace(char::is_control, " ");
        let mut window = minifb::Window::new(&title, width as usize, height as usize, options)
            .map_err(cannot_open)?;
        window.set_target_fps(0);
        if let Some(Position { left, top }) = position {
            window.set_position(left as isize, top as isize);
        }
        desktop.take_if(|desktop| desktop.attach(&window).is_none());
        let (sender, keys) = mpsc::channel();
        window.set_input_callback(Box::new(keys::KeyListener(sender)));
        Ok(Self {
            window,
            desktop,
            keys,
            pointer: None,
            polled_buttons: [false; 3],
            was_active: false,
            painted: None,
            is_destroyed: false,
        })
    }

    pub fn is_open(&self) -> bool {
        !self.is_destroyed && self.window.is_open()
    }

    pub fn size(&self) -> Size {
        let (width, height) = self.window.get_size();
        Size::new(width as u32, height as u32)
    }

    pub fn position(&self) -> Option<Position> {
        self.desktop.as_ref().filter(|_| !self.is_destroyed)?.position()
    }

    /// The window manager may refuse; [`Self::size`] gives the result later.
    pub fn ask_for_size(&self, size: Size) {
        self.desktop.as_ref().and_then(|desktop| desktop.resize(size));
    }

    /// The longest wait between two calls of [`Self::poll`] that loses nothing.
    pub fn poll_interval(&self) -> Duration {
        Duration::from_millis(if self.desktop.is_some() { 17 } else { 4 })
    }

    /// Whether the pixels must be shown again even if they are the same.
    pub fn needs_paint(&self) -> bool {
        self.painted.is_none_or(|time| self.desktop.is_none() && time.elapsed() > REPAINT_INTERVAL)
    }

    pub fn paint(&mut self, pixels: &[u32], size: Size) -> Result<()> {
        self.painted = Some(Instant::now());
        self.window.update_with_buffer(pixels, size.width as usize, size.height as usize).map_err(
            |error| Error::new(ErrorKind::Window, format!("cannot update the window: {error}")),
        )
    }

    pub fn poll(&mut self) -> Vec<Event> {
        let events = self.desktop.as_ref().map(|desktop| desktop.events());
        let DesktopEvents {
            mouse: mut events,
            focus_left,
            focus_returned,
            is_exposed,
            is_destroyed,
        } = events.unwrap_or_default();
        self.is_destroyed |= is_destroyed;
        if self.is_destroyed {
            return Vec::new();
        }
        self.painted.take_if(|_| is_exposed);
        self.window.update();

        self.pointer.take_if(|_| !events.is_empty());
        if let Some((x, y)) = self.window.get_unscaled_mouse_pos(MouseMode::Pass) {
            let now = (Vec2::from((x, y)), self.size());
            events
                .extend((self.pointer.replace(now) != Some(now)).then_some(Event::Pointer(now.0)));
        }
        if self.desktop.is_none() {
            self.poll_mouse(&mut events);
        }
        if focus_left && focus_returned {
            events.insert(0, Event::FocusLost);
        }
        events.extend(self.keys.try_iter());
        let is_active = self.window.is_active();
        let was_active = std::mem::replace(&mut self.was_active, is_active);
        if (focus_left && !focus_returned) || (was_active && !is_active) {
            events.push(Event::FocusLost);
        }
        events
    }

    pub fn close(self) {
        if self.is_destroyed {
            // minifb would destroy it again, and on that error Xlib ends the process.
            std::mem::forget(self.window);
        }
    }

    fn poll_mouse(&mut self, events: &mut Vec<Event>) {
        for ((theirs, ours), was_down) in MOUSE_BUTTONS.into_iter().zip(&mut self.polled_buttons) {
            let is_down = self.window.get_mouse_down(theirs);
            if std::mem::replace(was_down, is_down) != is_down {
                events.push(if is_down {
                    Event::Down(ours.into())
                } else {
                    Event::Up(ours.into())
                });
            }
        }
        let wheel = self.window.get_scroll_wheel().filter(|&(_, up)| up != 0.0);
        events.extend(wheel.map(|(_, up)| Event::Scroll(f64::from(-up.clamp(-1.0, 1.0)))));
    }
}

fn cannot_open(error: minifb::Error) -> Error {
    let cause = match error {
        minifb::Error::WindowCreate(cause) => cause,
        other => other.to_string(),
    };
    let problem = match std::env::var_os("DISPLAY").filter(|name| !name.is_empty()) {
        _ if !cfg!(target_os = "linux") => format!("cannot open a window ({cause})"),
        Some(name) => format!("cannot open a window on the display {name:?} ({cause})"),
        None => "there is no display to open a window on (DISPLAY is not set)".to_owned(),
    };
    let advice = "write files instead, as with `--out frames/` or `--out clip.gif`";
    Error::new(ErrorKind::Window, format!("{problem}; {advice}"))
}

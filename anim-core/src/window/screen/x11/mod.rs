//! The window on Linux and other Unixes.

mod connect;
mod dead_keys;
mod keyboard;
mod layout;
mod listener;
mod pixel_format;

use std::sync::Arc;

use x11rb::connection::Connection;
use x11rb::errors::ConnectionError;
use x11rb::properties::{WmHints, WmSizeHints, WmSizeHintsSpecification};
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{
    AtomEnum, ButtonPressEvent, ConfigureWindowAux, ConnectionExt, CreateGCAux, CreateWindowAux,
    EventMask, Gcontext, NotifyDetail, PropMode, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use self::listener::{Heard, Listener};
use self::pixel_format::PixelFormat;
use super::{Position, cannot_open, cannot_update, on_one_line, shrunk_to_fit};
use crate::Result;
use crate::value::{Button, Mouse, Vec2};
use crate::window::area::Size;
use crate::window::event::Event;

type Fallible<T> = std::result::Result<T, Box<dyn std::error::Error>>;

x11rb::atom_manager! {
    Atoms: AtomsCookie { WM_PROTOCOLS, WM_DELETE_WINDOW, _NET_WM_NAME, UTF8_STRING, }
}

pub(in crate::window) struct Screen {
    connection: Arc<RustConnection>,
    listener: Listener,
    atoms: Atoms,
    format: PixelFormat,
    window: Window,
    context: Gcontext,
    screen_size: Size,
    size: Size,
    /// Where the pointer was last reported, and the window's size then.
    pointer: Option<(Vec2, Size)>,
    is_open: bool,
    needs_paint: bool,
}

impl Screen {
    /// A size that is larger than the screen is scaled down.
    pub fn open(title: &str, size: Size, position: Option<Position>) -> Result<Self> {
        let Some(display) = std::env::var_os("DISPLAY").filter(|name| !name.is_empty()) else {
            return Err(cannot_open(
                "there is no display to open a window on (DISPLAY is not set)",
            ));
        };
        Self::create(title, size, position).map_err(|cause| {
            cannot_open(format_args!("cannot open a window on the display {display:?} ({cause})"))
        })
    }

    fn create(title: &str, size: Size, position: Option<Position>) -> Fallible<Self> {
        let (x, screen) = connect::connect()?;
        let screen = &x.setup().roots[screen];
        let format = PixelFormat::of(x.setup(), screen)?;
        let atoms = Atoms::new(&x)?.reply()?;

        let screen_size = Size::new(screen.width_in_pixels.into(), screen.height_in_pixels.into());
        let size = shrunk_to_fit(size, screen_size);
        let Position { left, top } = position.unwrap_or(Position {
            left: (screen_size.width - size.width) as i32 / 2,
            top: (screen_size.height - size.height) as i32 / 2,
        });
        let events = EventMask::KEY_PRESS
            | EventMask::KEY_RELEASE
            | EventMask::BUTTON_PRESS
            | EventMask::BUTTON_RELEASE
            | EventMask::FOCUS_CHANGE
            | EventMask::EXPOSURE
            | EventMask::STRUCTURE_NOTIFY;
        let (window, context) = (x.generate_id()?, x.generate_id()?);
        x.create_window(
            x11rb::COPY_DEPTH_FROM_PARENT,
            window,
            screen.root,
            left as i16,
            top as i16,
            size.width as u16,
            size.height as u16,
            0,
            WindowClass::INPUT_OUTPUT,
            x11rb::COPY_FROM_PARENT,
            &CreateWindowAux::new().event_mask(events).background_pixel(screen.black_pixel),
        )?
        .check()?;
        x.create_gc(context, window, &CreateGCAux::new())?;

        let (title, replace) = (on_one_line(title), PropMode::REPLACE);
        for name in [AtomEnum::WM_NAME.into(), atoms._NET_WM_NAME] {
            x.change_property8(replace, window, name, atoms.UTF8_STRING, title.as_bytes())?;
        }
        let protocols = [atoms.WM_DELETE_WINDOW];
        x.change_property32(replace, window, atoms.WM_PROTOCOLS, AtomEnum::ATOM, &protocols)?;
        WmHints { input: Some(true), ..WmHints::new() }.set(&x, window)?;
        // Without this hint a window manager chooses the place.
        let position = position.map(|_| (WmSizeHintsSpecification::UserSpecified, left, top));
        WmSizeHints { position, ..WmSizeHints::new() }.set_normal_hints(&x, window)?;
        let connection = Arc::new(x);
        let screen = Self {
            listener: Listener::start(Arc::clone(&connection))?,
            connection,
            atoms,
            format,
            window,
            context,
            screen_size,
            size,
            pointer: None,
            is_open: true,
            needs_paint: true,
        };
        screen.connection.map_window(window)?.check()?;
        Ok(screen)
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn position(&self) -> Option<Position> {
        let mut frame = self.window;
        loop {
            let tree = self.connection.query_tree(frame).ok()?.reply().ok()?;
            if tree.parent == tree.root {
                let geometry = self.connection.get_geometry(frame).ok()?.reply().ok()?;
                return Some(Position { left: geometry.x.into(), top: geometry.y.into() });
            }
            frame = tree.parent;
        }
    }

    /// The window manager may refuse; [`Self::size`] gives the result later. The window moves only
    /// as far as it must to stay on the screen.
    pub fn ask_for_size(&self, size: Size) {
        let Some(Position { left, top }) = self.position() else { return };
        let screen = self.screen_size;
        let (width, height) = (size.width.min(screen.width), size.height.min(screen.height));
        let (last_left, last_top) =
            ((screen.width - width) as i32, (screen.height - height) as i32);
        let change = ConfigureWindowAux::new()
            .width(width)
            .height(height)
            .x((left > last_left).then_some(last_left))
            .y((top > last_top).then_some(last_top));
        let _ = self.connection.configure_window(self.window, &change);
    }

    /// Dead keys need no input method here.
    pub fn expect_typing(&self) {}

    /// Whether the pixels must be shown again even if they are the same.
    pub fn needs_paint(&self) -> bool {
        self.needs_paint
    }

    pub fn paint(&mut self, pixels: &[u32], size: Size) -> Result<()> {
        self.needs_paint = false;
        let image = self.format.image(pixels, size).map_err(cannot_update)?;
        let x = &*self.connection;
        match image.put(x, self.window, self.context, 0, 0).and_then(|_| x.flush()) {
            // The server has gone, which closes the window.
            Err(ConnectionError::IoError(_)) => self.is_open = false,
            outcome => outcome.map_err(cannot_update)?,
        }
        Ok(())
    }

    pub fn poll(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        // It fails only once the window or the server has gone.
        self.is_open &= self.read_events(&mut events).is_ok();
        events
    }

    fn read_events(&mut self, events: &mut Vec<Event>) -> Fallible<()> {
        while let Some(heard) = self.listener.poll()? {
            let event = match heard {
                Heard::Key(key, effects) => {
                    if key.same_screen {
                        self.point_at(key.event_x, key.event_y, events);
                    }
                    events.extend(effects);
                    continue;
                }
                Heard::Other(event) => event,
            };
            match event {
                XEvent::ButtonPress(turn @ ButtonPressEvent { detail: 4 | 5, .. }) => {
                    self.point_at(turn.event_x, turn.event_y, events);
                    events.push(Event::Scroll(if turn.detail == 4 { -1.0 } else { 1.0 }));
                }
                XEvent::ButtonPress(press) => self.click(press, Event::Down, events),
                XEvent::ButtonRelease(release) => self.click(release, Event::Up, events),
                XEvent::FocusOut(focus) if focus.detail != NotifyDetail::INFERIOR => {
                    events.push(Event::FocusLost);
                }
                XEvent::Expose(_) => self.needs_paint = true,
                XEvent::ConfigureNotify(change) => {
                    self.size = Size::new(change.width.into(), change.height.into());
                }
                XEvent::ClientMessage(message) if message.type_ == self.atoms.WM_PROTOCOLS => {
                    self.is_open &= message.data.as_data32()[0] != self.atoms.WM_DELETE_WINDOW;
                }
                _ => {}
            }
        }
        // The round trip also keeps frames from queueing up on a slow connection.
        let pointer = self.connection.query_pointer(self.window)?.reply()?;
        if pointer.same_screen {
            self.point_at(pointer.win_x, pointer.win_y, events);
        }
        Ok(())
    }

    fn click(
        &mut self,
        click: ButtonPressEvent,
        event: fn(Button) -> Event,
        events: &mut Vec<Event>,
    ) {
        let button = match click.detail {
            1 => Mouse::Left,
            2 => Mouse::Middle,
            3 => Mouse::Right,
            _ => return,
        };
        self.point_at(click.event_x, click.event_y, events);
        events.push(event(button.into()));
    }

    fn point_at(&mut self, x: i16, y: i16, events: &mut Vec<Event>) {
        let now = (Vec2::new(x.into(), y.into()), self.size);
        if self.pointer.replace(now) != Some(now) {
            events.push(Event::Pointer(now.0));
        }
    }
}

impl Drop for Screen {
    /// The listener then lets go of the connection, which closes it.
    fn drop(&mut self) {
        let _ = self.connection.destroy_window(self.window).map(|cookie| cookie.check());
    }
}

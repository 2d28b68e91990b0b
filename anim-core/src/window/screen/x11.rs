//! A second connection to the X server.
//!
//! minifb only tells whether a mouse button is down now, so a touchpad's tap falls between any two
//! polls. Only one client may select a window's presses, so this one covers it with an input-only child.

use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{
    ButtonPressEvent, ChangeWindowAttributesAux, ConfigureWindowAux, ConnectionExt,
    CreateWindowAux, EventMask, NotifyDetail, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;

use super::desktop::{Desktop, DesktopEvents, Position};
use crate::value::{Button, Mouse, Vec2};
use crate::window::area::Size;
use crate::window::event::Event;

pub(super) struct X11 {
    connection: RustConnection,
    screen: Size,
    window: Window,
}

impl X11 {
    pub fn connect() -> Option<Self> {
        let (connection, screen) = RustConnection::connect(None).ok()?;
        let screen = connection.setup().roots.get(screen)?;
        let screen = Size::new(screen.width_in_pixels.into(), screen.height_in_pixels.into());
        Some(Self { connection, screen, window: x11rb::NONE })
    }

    /// minifb made the window on its own connection, which the server may not have read yet.
    fn wait_for_window(&self) -> Option<()> {
        (0..1000).find_map(|_| {
            let exists = self.connection.get_geometry(self.window).ok()?.reply().is_ok();
            if !exists {
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
            exists.then_some(())
        })
    }
}

impl Desktop for X11 {
    fn size(&self) -> Size {
        self.screen
    }

    fn attach(&mut self, window: &minifb::Window) -> Option<()> {
        self.window = Window::try_from(window.get_window_handle().addr()).ok()?;
        self.wait_for_window()?;
        let x = &self.connection;
        let of_window = EventMask::EXPOSURE | EventMask::FOCUS_CHANGE | EventMask::STRUCTURE_NOTIFY;
        let attributes = ChangeWindowAttributesAux::new().event_mask(of_window);
        x.change_window_attributes(self.window, &attributes).ok()?.check().ok()?;

        let (cover, side) = (x.generate_id().ok()?, i16::MAX as u16);
        let clicks =
            CreateWindowAux::new().event_mask(EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE);
        let (class, visual) = (WindowClass::INPUT_ONLY, x11rb::COPY_FROM_PARENT);
        x.create_window(0, cover, self.window, 0, 0, side, side, 0, class, visual, &clicks).ok()?;
        x.map_window(cover).ok()?.check().ok()
    }

    fn events(&self) -> DesktopEvents {
        let mut events = DesktopEvents::default();
        loop {
            match self.connection.poll_for_event() {
                Ok(None) => return events,
                Err(_) => return DesktopEvents { is_destroyed: true, ..events },
                Ok(Some(event)) => match event {
                    XEvent::ButtonPress(press) if press.detail == 4 => {
                        events.mouse.push(Event::Scroll(-1.0))
                    }
                    XEvent::ButtonPress(press) if press.detail == 5 => {
                        events.mouse.push(Event::Scroll(1.0))
                    }
                    XEvent::ButtonPress(press) => events.mouse.extend(click(press, Event::Down)),
                    XEvent::ButtonRelease(release) => {
                        events.mouse.extend(click(release, Event::Up))
                    }
                    XEvent::FocusOut(focus) if focus.detail != NotifyDetail::INFERIOR => {
                        (events.focus_left, events.focus_returned) = (true, false);
                    }
                    XEvent::FocusIn(_) => events.focus_returned = true,
                    XEvent::Expose(_) => events.is_exposed = true,
                    XEvent::DestroyNotify(_) => events.is_destroyed = true,
                    _ => {}
                },
            }
        }
    }

    fn position(&self) -> Option<Position> {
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

    /// Moves the window only as far as it must to stay on the screen.
    fn resize(&self, size: Size) -> Option<()> {
        let (width, height) =
            (size.width.min(self.screen.width), size.height.min(self.screen.height));
        let Position { left, top } = self.position()?;
        let (last_left, last_top) =
            ((self.screen.width - width) as i32, (self.screen.height - height) as i32);
        let change = ConfigureWindowAux::new()
            .width(width)
            .height(height)
            .x((left > last_left).then_some(last_left))
            .y((top > last_top).then_some(last_top));
        self.connection.configure_window(self.window, &change).ok()?.check().ok()
    }
}

fn click(click: ButtonPressEvent, event: fn(Button) -> Event) -> Vec<Event> {
    let button = match click.detail {
        1 => Mouse::Left,
        2 => Mouse::Middle,
        3 => Mouse::Right,
        _ => return Vec::new(),
    };
    let point = Vec2::new(click.event_x.into(), click.event_y.into());
    vec![Event::Pointer(point), event(button.into())]
}

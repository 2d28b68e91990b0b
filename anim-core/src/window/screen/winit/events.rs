//! Takes winit's callbacks, and keeps what they say until the next poll.

use std::rc::Rc;

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::error::OsError;
use winit::event::{ElementState, Ime, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::{Window, WindowAttributes, WindowId};

use super::keyboard::key_at;
use crate::value::{Button, Key, Mouse, Vec2};
use crate::window::area::Size;
use crate::window::event::Event;
use crate::window::screen::shrunk_to_fit;

/// A touchpad scrolls by pixels.
const PIXELS_IN_A_NOTCH: f64 = 50.0;
const IS_MAC: bool = cfg!(target_os = "macos");

#[derive(Default)]
pub(super) struct Handler {
    /// A window can only be made in a callback.
    pub wanted: Option<(WindowAttributes, Size)>,
    pub failure: Option<OsError>,
    pub window: Option<Rc<Window>>,
    pub events: Vec<Event>,
    pub is_closed: bool,
    pub needs_paint: bool,
    modifiers: ModifiersState,
}

impl Handler {
    fn create_window(&mut self, event_loop: &ActiveEventLoop) {
        let Some((attributes, mut size)) = self.wanted.take() else { return };
        if let Some(monitor) = event_loop.primary_monitor() {
            let screen = monitor.size().to_logical(monitor.scale_factor());
            size = shrunk_to_fit(size, Size::new(screen.width, screen.height));
        }
        let attributes = attributes.with_inner_size(LogicalSize::new(size.width, size.height));
        match event_loop.create_window(attributes) {
            Ok(window) => (self.window, self.needs_paint) = (Some(Rc::new(window)), true),
            Err(cause) => self.failure = Some(cause),
        }
    }

    fn push_key(&mut self, event: KeyEvent) {
        let key = match event.physical_key {
            PhysicalKey::Code(KeyCode::KeyQ) if IS_MAC && self.modifiers.super_key() => {
                self.is_closed = true;
                return;
            }
            PhysicalKey::Code(code) => key_at(code),
            PhysicalKey::Unidentified(_) => None,
        };
        self.push_button(key, event.state);
        if let Some(text) = event.text.filter(|_| event.state.is_pressed() && !self.is_shortcut()) {
            self.push_text(&text, key);
        }
    }

    /// Option types on macOS, and on Windows Ctrl with Alt is AltGr.
    fn is_shortcut(&self) -> bool {
        let (ctrl, alt) = (self.modifiers.control_key(), self.modifiers.alt_key());
        self.modifiers.super_key() || if IS_MAC { ctrl } else { ctrl != alt }
    }

    fn push_text(&mut self, text: &str, key: Option<Key>) {
        let letters = text.chars().filter(|letter| !letter.is_control());
        self.events.extend(letters.map(|letter| Event::Typed(letter, key)));
    }

    fn push_button(&mut self, button: Option<impl Into<Button>>, state: ElementState) {
        let event = if state.is_pressed() { Event::Down } else { Event::Up };
        self.events.extend(button.map(|button| event(button.into())));
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.create_window(event_loop);
    }

    /// `resumed` comes only once in a process, which may open one window after another.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.create_window(event_loop);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(window) = self.window.as_ref().filter(|window| window.id() == id) else { return };
        let scale = window.scale_factor();
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.push_key(event),
            WindowEvent::Ime(Ime::Commit(text)) => self.push_text(&text, None),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => Some(Mouse::Left),
                    MouseButton::Middle => Some(Mouse::Middle),
                    MouseButton::Right => Some(Mouse::Right),
                    _ => None,
                };
                self.push_button(button, state);
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.events.push(Event::Pointer(Vec2::new(position.x, position.y) / scale));
            }
            WindowEvent::MouseWheel { delta, .. } => self.events.push(Event::Scroll(match delta {
                MouseScrollDelta::LineDelta(_, up) => -f64::from(up),
                MouseScrollDelta::PixelDelta(up) => -up.y / scale / PIXELS_IN_A_NOTCH,
            })),
            WindowEvent::Focused(false) => self.events.push(Event::FocusLost),
            WindowEvent::RedrawRequested | WindowEvent::Resized(_) => self.needs_paint = true,
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_closed = true,
            _ => {}
        }
    }
}

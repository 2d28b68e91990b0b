//! Takes winit's callbacks, and keeps what they say until the next poll.

use std::rc::Rc;

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::error::OsError;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowAttributes, WindowId};

use super::keyboard::key_at;
use crate::value::{Button, Mouse, Vec2};
use crate::window::area::Size;
use crate::window::event::Event;
use crate::window::screen::shrunk_to_fit;

/// A touchpad scrolls by pixels.
const PIXELS_IN_A_NOTCH: f64 = 50.0;

#[derive(Default)]
pub(super) struct Handler {
    /// A window can only be made in a callback.
    pub wanted: Option<(WindowAttributes, Size)>,
    pub failure: Option<OsError>,
    pub window: Option<Rc<Window>>,
    pub events: Vec<Event>,
    pub is_closed: bool,
    pub needs_paint: bool,
    is_command_held: bool,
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
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                match event.physical_key {
                    PhysicalKey::Code(KeyCode::KeyQ) if self.is_command_held => {
                        self.is_closed = true;
                    }
                    PhysicalKey::Code(code) => self.push_button(key_at(code), event.state),
                    PhysicalKey::Unidentified(_) => {}
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.is_command_held = cfg!(target_os = "macos") && modifiers.state().super_key();
            }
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

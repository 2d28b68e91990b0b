//! The window on Windows and macOS. Sizes and points are logical pixels, so that the canvas and the
//! inspector keep their size on a dense display.

mod events;
mod keyboard;

use std::cell::Cell;
use std::num::NonZero;
use std::rc::Rc;
use std::time::Duration;

use softbuffer::{Context, SoftBufferError, Surface};
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::error::EventLoopError;
use winit::event_loop::EventLoop;
use winit::platform::pump_events::EventLoopExtPumpEvents;
use winit::window::Window;

use self::events::Handler;
use super::{Position, cannot_open, cannot_update, on_one_line};
use crate::Result;
use crate::window::area::Size;
use crate::window::event::Event;

thread_local! {
    /// A process can make only one, so it waits here for the next window.
    static SPARE_EVENT_LOOP: Cell<Option<EventLoop<()>>> = const { Cell::new(None) };
}

pub(in crate::window) struct Screen {
    surface: Surface<Rc<Window>, Rc<Window>>,
    size: Size,
    /// Dropped after the surface, so that it holds the window last.
    pump: Pump,
}

struct Pump {
    event_loop: Option<EventLoop<()>>,
    handler: Handler,
}

impl Pump {
    fn pump(&mut self) {
        if let Some(event_loop) = &mut self.event_loop {
            event_loop.pump_app_events(Some(Duration::ZERO), &mut self.handler);
        }
    }
}

impl Drop for Pump {
    fn drop(&mut self) {
        self.handler = Handler::default();
        // The window goes only once the system has had its events answered.
        self.pump();
        SPARE_EVENT_LOOP.set(self.event_loop.take());
    }
}

impl Screen {
    /// A size that is larger than the screen is scaled down.
    pub fn open(title: &str, size: Size, position: Option<Position>) -> Result<Self> {
        Self::create(title, size, position)
            .map_err(|cause| cannot_open(format_args!("cannot open a window ({cause})")))
    }

    fn create(
        title: &str,
        size: Size,
        position: Option<Position>,
    ) -> std::result::Result<Self, Box<dyn std::error::Error>> {
        let event_loop = SPARE_EVENT_LOOP.take().map_or_else(new_event_loop, Ok)?;
        let mut attributes = Window::default_attributes().with_title(on_one_line(title));
        attributes.position = position.map(|at| PhysicalPosition::new(at.left, at.top).into());
        let mut pump = Pump { event_loop: Some(event_loop), handler: Handler::default() };
        pump.handler.wanted = Some((attributes, size));
        // On macOS a pump can return early, for a redraw.
        for _ in 0..100 {
            if pump.handler.wanted.is_some() {
                pump.pump();
            }
        }
        if let Some(cause) = pump.handler.failure.take() {
            return Err(cause.into());
        }
        let window = pump.handler.window.clone().ok_or("the event loop did not start")?;
        let surface = Surface::new(&Context::new(Rc::clone(&window))?, window)?;
        let mut screen = Self { surface, size, pump };
        screen.read_size();
        Ok(screen)
    }

    pub fn is_open(&self) -> bool {
        !self.pump.handler.is_closed
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn position(&self) -> Option<Position> {
        let window = self.surface.window();
        let place = window.outer_position().ok().filter(|_| window.is_minimized() != Some(true))?;
        Some(Position { left: place.x, top: place.y })
    }

    /// The system may refuse; [`Self::size`] gives the result later.
    pub fn ask_for_size(&self, size: Size) {
        let window = self.surface.window();
        if !window.is_maximized() {
            let _ = window.request_inner_size(LogicalSize::new(size.width, size.height));
        }
    }

    /// On macOS dead keys need the input method. It can keep keys from a game, so it is off until now.
    pub fn expect_typing(&self) {
        if cfg!(target_os = "macos") {
            self.surface.window().set_ime_allowed(true);
        }
    }

    /// Whether the pixels must be shown again even if they are the same.
    pub fn needs_paint(&self) -> bool {
        self.pump.handler.needs_paint
    }

    pub fn paint(&mut self, pixels: &[u32], size: Size) -> Result<()> {
        self.pump.handler.needs_paint = false;
        self.present(pixels, size).map_err(cannot_update)
    }

    fn present(&mut self, pixels: &[u32], size: Size) -> std::result::Result<(), SoftBufferError> {
        let physical = self.surface.window().inner_size();
        let Some((width, height)) = NonZero::new(physical.width).zip(NonZero::new(physical.height))
        else {
            return Ok(());
        };
        self.surface.resize(width, height)?;
        let mut buffer = self.surface.buffer_mut()?;
        let [width, height, from_width, from_height] =
            [physical.width, physical.height, size.width, size.height].map(|side| side as usize);
        let columns: Vec<usize> = (0..width).map(|x| x * from_width / width).collect();
        for (y, row) in buffer.chunks_exact_mut(width).enumerate() {
            let from = &pixels[y * from_height / height * from_width..][..from_width];
            row.iter_mut().zip(&columns).for_each(|(pixel, &x)| *pixel = from[x]);
        }
        buffer.present()
    }

    pub fn poll(&mut self) -> Vec<Event> {
        self.pump.pump();
        self.read_size();
        std::mem::take(&mut self.pump.handler.events)
    }

    /// A minimised window has no size, and keeps its last.
    fn read_size(&mut self) {
        let window = self.surface.window();
        let LogicalSize { width, height } = window.inner_size().to_logical(window.scale_factor());
        if width > 0 && height > 0 {
            self.size = Size::new(width, height);
        }
    }
}

fn new_event_loop() -> std::result::Result<EventLoop<()>, EventLoopError> {
    let mut builder = EventLoop::builder();
    #[cfg(windows)]
    {
        use winit::platform::windows::EventLoopBuilderExtWindows;
        // Windows then does the scaling, which is smoother than ours at 125% or 150%.
        builder.with_any_thread(true).with_dpi_aware(false);
    }
    #[cfg(target_os = "macos")]
    {
        use winit::platform::macos::EventLoopBuilderExtMacOS;
        // Its Quit would end the process before a recording is saved.
        builder.with_default_menu(false);
    }
    builder.build()
}

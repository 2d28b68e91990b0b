//! Takes the server's events as they come, on a thread of its own.
//!
//! On-screen keyboards and programs that type for the user bind a symbol to a spare key for only a
//! few milliseconds, so a key cannot wait for the next frame to be looked up.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::KeyPressEvent;
use x11rb::rust_connection::RustConnection;

use super::Fallible;
use super::dead_keys::DeadKeys;
use super::keyboard::{self, Keymap};
use crate::window::event::Event;

pub(super) enum Heard {
    /// A press or a release, and what it comes to.
    Key(KeyPressEvent, Vec<Event>),
    Other(XEvent),
}

/// Its thread ends when the window is destroyed, or the server has gone.
pub(super) struct Listener(Receiver<Heard>);

impl Listener {
    pub fn start(x: Arc<RustConnection>) -> Fallible<Self> {
        let (sender, receiver) = mpsc::channel();
        let has_xkb = keyboard::use_xkb(&*x);
        thread::Builder::new().spawn(move || drop(listen(&x, has_xkb, &sender)))?;
        Ok(Self(receiver))
    }

    pub fn poll(&self) -> Fallible<Option<Heard>> {
        match self.0.try_recv() {
            Err(TryRecvError::Empty) => Ok(None),
            heard => Ok(Some(heard?)),
        }
    }
}

fn listen(x: &RustConnection, has_xkb: bool, sender: &Sender<Heard>) -> Fallible<()> {
    let mut dead_keys = DeadKeys::default();
    let mut keymap = None;
    loop {
        let event = match x.poll_for_event()? {
            Some(event) => event,
            None => {
                keymap = None;
                x.wait_for_event()?
            }
        };
        sender.send(match event {
            XEvent::KeyPress(press) | XEvent::KeyRelease(press) => {
                let keymap = match &mut keymap {
                    Some(keymap) => keymap,
                    none => none.insert(Keymap::fetch(x, has_xkb)?),
                };
                let key = keymap.key(press.detail);
                let is_press = matches!(event, XEvent::KeyPress(_));
                let change = if is_press { Event::Down } else { Event::Up };
                let stroke = keymap.stroke(press.detail, press.state).filter(|_| is_press);
                let typed = stroke.map(|stroke| dead_keys.press(stroke)).unwrap_or_default();
                let typed = typed.into_iter().map(|letter| Event::Typed(letter, key));
                Heard::Key(
                    press,
                    key.map(|key| change(key.into())).into_iter().chain(typed).collect(),
                )
            }
            XEvent::DestroyNotify(_) => return Ok(()),
            XEvent::FocusOut(_) => {
                dead_keys = DeadKeys::default();
                Heard::Other(event)
            }
            _ => Heard::Other(event),
        })?;
    }
}

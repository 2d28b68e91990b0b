//! The keyboard, read through minifb's callback: its polling loses short taps.

use std::sync::mpsc::Sender;

use crate::value::Key;
use crate::window::event::Event;

pub(super) struct KeyListener(pub Sender<Event>);

impl minifb::InputCallback for KeyListener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        if let Some(button) = own_key(key).map(Into::into) {
            // The receiver lives as long as the window.
            self.0.send(if is_down { Event::Down(button) } else { Event::Up(button) }).ok();
        }
    }
}

macro_rules! own_keys {
    ($($same:ident)*; $($($theirs:ident)|+ => $ours:ident,)*) => {
        fn own_key(key: minifb::Key) -> Option<Key> {
            Some(match key {
                $(minifb::Key::$same => Key::$same,)*
                $($(minifb::Key::$theirs)|+ => Key::$ours,)*
                _ => return None,
            })
        }
    };
}

own_keys! {
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Left
    Right Up Down Space Escape Tab Backspace Delete Insert Home End PageUp PageDown LeftShift
    RightShift LeftCtrl RightCtrl LeftAlt RightAlt Equal Comma Backslash Semicolon Apostrophe
    Backquote LeftBracket RightBracket;
    Key0 | NumPad0 => Digit0,
    Key1 | NumPad1 => Digit1,
    Key2 | NumPad2 => Digit2,
    Key3 | NumPad3 => Digit3,
    Key4 | NumPad4 => Digit4,
    Key5 | NumPad5 => Digit5,
    Key6 | NumPad6 => Digit6,
    Key7 | NumPad7 => Digit7,
    Key8 | NumPad8 => Digit8,
    Key9 | NumPad9 => Digit9,
    Enter | NumPadEnter => Enter,
    Minus | NumPadMinus => Minus,
    Period | NumPadDot => Period,
    Slash | NumPadSlash => Slash,
}

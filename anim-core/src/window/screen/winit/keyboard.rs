//! winit's key codes, which name places on a US keyboard, into keys.

use winit::keyboard::KeyCode;

use crate::value::Key;

macro_rules! keys {
    ($($same:ident)*; $($($theirs:ident)|+ => $ours:ident,)*) => {
        pub(super) fn key_at(code: KeyCode) -> Option<Key> {
            Some(match code {
                $(KeyCode::$same => Key::$same,)*
                $($(KeyCode::$theirs)|+ => Key::$ours,)*
                _ => return None,
            })
        }
    };
}

keys! {
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Space Escape Tab Backspace Delete Insert Home End PageUp
    PageDown Equal Comma Backslash Semicolon Backquote;
    KeyA => A, KeyB => B, KeyC => C, KeyD => D, KeyE => E, KeyF => F, KeyG => G, KeyH => H,
    KeyI => I, KeyJ => J, KeyK => K, KeyL => L, KeyM => M, KeyN => N, KeyO => O, KeyP => P,
    KeyQ => Q, KeyR => R, KeyS => S, KeyT => T, KeyU => U, KeyV => V, KeyW => W, KeyX => X,
    KeyY => Y, KeyZ => Z,
    Digit0 | Numpad0 => Digit0, Digit1 | Numpad1 => Digit1, Digit2 | Numpad2 => Digit2,
    Digit3 | Numpad3 => Digit3, Digit4 | Numpad4 => Digit4, Digit5 | Numpad5 => Digit5,
    Digit6 | Numpad6 => Digit6, Digit7 | Numpad7 => Digit7, Digit8 | Numpad8 => Digit8,
    Digit9 | Numpad9 => Digit9,
    ArrowLeft => Left, ArrowRight => Right, ArrowUp => Up, ArrowDown => Down,
    ShiftLeft => LeftShift, ShiftRight => RightShift, ControlLeft => LeftCtrl,
    ControlRight => RightCtrl, AltLeft => LeftAlt, AltRight => RightAlt, BracketLeft => LeftBracket,
    BracketRight => RightBracket,
    Quote => Apostrophe, Enter | NumpadEnter => Enter, Minus | NumpadSubtract => Minus,
    Period | NumpadDecimal => Period, Slash | NumpadDivide => Slash,
}

//! Key codes into keys. Those that type a character go by their place on a US keyboard, so that
//! every layout has them all. The rest go by their symbol, so that Caps Lock can be made Esc.

use x11rb::connection::Connection;
use x11rb::protocol::xkb::{self, BoolCtrl, ConnectionExt as _, PerClientFlag};
use x11rb::protocol::xproto::{ConnectionExt as _, GetKeyboardMappingReply, KeyButMask, Keycode};
use xkeysym::key;

use super::Fallible;
use super::layout::{Layout, Stroke};
use crate::value::Key;

/// Each row of a US keyboard, after the code of its first key.
const US_ROWS: [(Keycode, &[u8]); 4] =
    [(10, b"1234567890-="), (24, b"qwertyuiop[]"), (38, b"asdfghjkl;'`"), (51, b"\\zxcvbnm,./")];
const SPACE_BAR: Keycode = 65;

/// Returns whether the server has XKB. Without it, a held key stays a series of taps.
pub(super) fn use_xkb(x: &impl Connection) -> bool {
    let reply = x.xkb_use_extension(1, 0).ok().and_then(|cookie| cookie.reply().ok());
    let has_xkb = reply.is_some_and(|reply| reply.supported);
    if has_xkb {
        let (flag, none) = (PerClientFlag::DETECTABLE_AUTO_REPEAT, BoolCtrl::default());
        let _ = x.xkb_per_client_flags(xkb::ID::USE_CORE_KBD.into(), flag, flag, none, none, none);
    }
    has_xkb
}

/// Keep one no longer than a burst of events, since the layout can change.
pub(super) struct Keymap {
    first_code: Keycode,
    core: GetKeyboardMappingReply,
    layout: Option<Layout>,
}

impl Keymap {
    pub fn fetch(x: &impl Connection, has_xkb: bool) -> Fallible<Self> {
        let (first_code, last) = (x.setup().min_keycode, x.setup().max_keycode);
        let core = x.get_keyboard_mapping(first_code, last - first_code + 1)?;
        let layout = has_xkb.then(|| Layout::fetch(x)).flatten();
        Ok(Self { first_code, core: core.reply()?, layout })
    }

    pub fn key(&self, code: Keycode) -> Option<Key> {
        let plain = self.symbol(code, 0)?;
        // XQuartz and some remote desktops number their keys in other ways.
        let has_pc_codes = self.symbol(SPACE_BAR, 0) == Some(key::space);
        let character = if has_pc_codes { us_character(code) } else { u8::try_from(plain).ok() };
        let on_keypad = || self.symbol(code, 1).and_then(keypad_key);
        named_key(plain).or_else(on_keypad).or_else(|| typing_key(character?))
    }

    /// Without XKB, only Shift chooses among a key's symbols.
    pub fn stroke(&self, code: Keycode, state: KeyButMask) -> Option<Stroke> {
        if let Some(layout) = &self.layout {
            return layout.stroke(code, state);
        }
        let GetKeyboardMappingReply { keysyms_per_keycode: width, keysyms, .. } = &self.core;
        let level = state.contains(KeyButMask::SHIFT).into();
        let symbol = xkeysym::keysym(code.into(), level, self.first_code.into(), *width, keysyms)?;
        Some(Stroke::new(symbol.raw(), state.bits()))
    }

    fn symbol(&self, code: Keycode, level: usize) -> Option<u32> {
        let row = usize::from(code.checked_sub(self.first_code)?);
        self.core.keysyms.get(row * usize::from(self.core.keysyms_per_keycode) + level).copied()
    }
}

fn us_character(code: Keycode) -> Option<u8> {
    US_ROWS.iter().find_map(|(first, row)| row.get(usize::from(code.checked_sub(*first)?))).copied()
}

fn typing_key(character: u8) -> Option<Key> {
    use Key::*;
    const LETTERS: [Key; 26] =
        [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z];
    const DIGITS: [Key; 10] =
        [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
    Some(match character {
        b'a'..=b'z' => LETTERS[usize::from(character - b'a')],
        b'0'..=b'9' => DIGITS[usize::from(character - b'0')],
        b'-' => Minus,
        b'=' => Equal,
        b'[' => LeftBracket,
        b']' => RightBracket,
        b';' => Semicolon,
        b'\'' => Apostrophe,
        b'`' => Backquote,
        b'\\' => Backslash,
        b',' => Comma,
        b'.' => Period,
        b'/' => Slash,
        _ => return None,
    })
}

fn keypad_key(symbol: u32) -> Option<Key> {
    match symbol {
        key::KP_0..=key::KP_9 => typing_key(b'0' + (symbol - key::KP_0) as u8),
        key::KP_Decimal | key::KP_Separator => Some(Key::Period),
        key::KP_Divide => Some(Key::Slash),
        key::KP_Subtract => Some(Key::Minus),
        key::KP_Enter => Some(Key::Enter),
        _ => None,
    }
}

fn named_key(symbol: u32) -> Option<Key> {
    use Key::*;
    const FUNCTION_KEYS: [Key; 12] = [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12];
    Some(match symbol {
        key::F1..=key::F12 => FUNCTION_KEYS[(symbol - key::F1) as usize],
        key::Left => Left,
        key::Right => Right,
        key::Up => Up,
        key::Down => Down,
        key::space => Space,
        key::Return => Enter,
        key::Escape => Escape,
        key::Tab => Tab,
        key::BackSpace => Backspace,
        key::Delete => Delete,
        key::Insert => Insert,
        key::Home => Home,
        key::End => End,
        key::Page_Up => PageUp,
        key::Page_Down => PageDown,
        key::Shift_L => LeftShift,
        key::Shift_R => RightShift,
        key::Control_L => LeftCtrl,
        key::Control_R => RightCtrl,
        key::Alt_L => LeftAlt,
        key::Alt_R | key::ISO_Level3_Shift => RightAlt,
        _ => return keypad_key(symbol),
    })
}

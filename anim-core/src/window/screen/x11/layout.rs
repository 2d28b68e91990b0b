//! The symbol that a key types, by the XKB protocol's rules for groups and shift levels.

use x11rb::connection::Connection;
use x11rb::protocol::xkb::{self, GetMapRequest, KeySymMap, KeyType, MapPart};
use x11rb::protocol::xproto::{KeyButMask, Keycode, ModMask};
use xkeysym::Keysym;

const GROUP_SHIFT: u16 = 13;

pub(super) struct Layout {
    first_code: Keycode,
    types: Vec<KeyType>,
    keys: Vec<KeySymMap>,
}

impl Layout {
    /// `None` on a server without XKB.
    pub fn fetch(x: &impl Connection) -> Option<Self> {
        let request = GetMapRequest {
            device_spec: xkb::ID::USE_CORE_KBD.into(),
            full: MapPart::KEY_TYPES | MapPart::KEY_SYMS,
            ..GetMapRequest::default()
        };
        let reply = x.send_trait_request_with_reply(request).ok()?.reply().ok()?;
        let (types, keys) = (reply.map.types_rtrn?, reply.map.syms_rtrn?);
        Some(Self { first_code: reply.first_key_sym, types, keys })
    }

    pub fn stroke(&self, code: Keycode, state: KeyButMask) -> Option<Stroke> {
        let key = self.keys.get(usize::from(code.checked_sub(self.first_code)?))?;
        let group = usize::from(group_of(key, (state.bits() >> GROUP_SHIFT & 3) as u8)?);
        let kind = self.types.get(usize::from(*key.kt_index.get(group)?))?;
        let choosing = state.bits() & kind.mods_mask.bits();
        let entry = kind.map.iter().position(|own| own.active && own.mods_mask.bits() == choosing);
        let level = entry.map_or(0, |entry| usize::from(kind.map[entry].level));
        let preserved = entry.and_then(|entry| kind.preserve.get(entry));
        let consumed = choosing & !preserved.map_or(0, |mods| mods.mask.bits());
        let symbol = *key.syms.get(group * usize::from(key.width) + level)?;
        Some(Stroke::new(symbol, state.bits() & !consumed))
    }
}

/// A key with fewer groups than the keyboard says which to use in place of those that it lacks.
fn group_of(key: &KeySymMap, wanted: u8) -> Option<u8> {
    let (count, redirected) = (key.group_info & 0x0f, key.group_info >> 4 & 3);
    Some(match xkb::GroupsWrap::from(key.group_info & 0xc0) {
        _ if count == 0 => return None,
        _ if wanted < count => wanted,
        xkb::GroupsWrap::CLAMP_INTO_RANGE => count - 1,
        xkb::GroupsWrap::REDIRECT_INTO_RANGE if redirected < count => redirected,
        xkb::GroupsWrap::REDIRECT_INTO_RANGE => 0,
        _ => wanted % count,
    })
}

/// What a press types.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    pub symbol: Keysym,
    /// The modifiers that had no part in choosing the symbol.
    spare: ModMask,
}

impl Stroke {
    pub fn new(symbol: u32, spare: u16) -> Self {
        Self { symbol: symbol.into(), spare: spare.into() }
    }

    /// Whether Ctrl, Alt or Super is held.
    pub fn is_shortcut(self) -> bool {
        self.spare.intersects(ModMask::CONTROL | ModMask::M1 | ModMask::M4)
    }

    pub fn character(self) -> Option<char> {
        let letter = self.symbol.key_char().filter(|letter| !letter.is_control())?;
        let mut capital = letter.to_uppercase();
        match self.spare.contains(ModMask::LOCK) && capital.len() == 1 {
            true => capital.next(),
            false => Some(letter),
        }
    }
}

use crate::value::{Button, Key, Vec2};

/// What happens to the window. Points are in its pixels, and may lie outside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Event {
    /// The keyboard's auto-repeat sends this again and again.
    Down(Button),
    Up(Button),
    /// A character, never a control character, after the `Down` of the key that made it.
    Typed(char, Option<Key>),
    Pointer(Vec2),
    /// Notches of the wheel; towards the user is positive.
    Scroll(f64),
    FocusLost,
}

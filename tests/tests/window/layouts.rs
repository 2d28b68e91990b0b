use crate::desk::Desk;
use crate::input::finish;
use crate::program::{Program, probe};

/// A key's X code is 8 more than its code in Linux's `input-event-codes.h`.
const KEYS: [(u8, &str); 9] = [
    (2, "Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus Equal"),
    (14, "Backspace Tab Q W E R T Y U I O P LeftBracket RightBracket Enter LeftCtrl"),
    (30, "A S D F G H J K L Semicolon Apostrophe Backquote LeftShift Backslash"),
    (44, "Z X C V B N M Comma Period Slash RightShift"),
    (56, "LeftAlt Space"),
    (60, "F2 F3 F4 F5 F6 F7 F8 F9 F10"),
    (71, "Digit7 Digit8 Digit9 Minus Digit4 Digit5 Digit6"),
    (96, "Enter RightCtrl Slash"),
    (102, "Home Up PageUp Left Right End Down PageDown Insert Delete"),
];

/// The keys that a program gets for these codes, after `setxkbmap`.
fn keys_for(layout: &str, codes: impl Iterator<Item = u8>) -> Vec<String> {
    let desk = Desk::new();
    desk.set_layout(layout);
    let program = Program::start(&desk, probe("game", "--record game.input"));
    desk.window();
    desk.xdotool(&codes.fold("key".to_owned(), |words, code| format!("{words} {}", code + 8)));
    let recording = finish(&desk, program);
    let pressed = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [_, "tap" | "down", key] => Some(key.to_owned()),
        _ => None,
    };
    recording.lines().filter_map(pressed).collect()
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn every_layout_gives_the_keys_of_a_us_keyboard() {
    let rows =
        KEYS.into_iter().chain([(79, "Digit1 Digit2 Digit3 Digit0 Period"), (100, "RightAlt")]);
    let (codes, names): (Vec<u8>, Vec<&str>) =
        rows.flat_map(|(first, names)| (first..).zip(names.split(' '))).unzip();
    for layout in ["us", "fr", "ru", "de", "us -variant dvorak"] {
        assert_eq!(keys_for(layout, codes.iter().copied()), names, "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_remapped_caps_lock_is_what_it_was_made() {
    assert_eq!(keys_for("us -option ctrl:nocaps", [58].into_iter()), ["LeftCtrl"]);
}

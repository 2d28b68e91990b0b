use std::fs;

use crate::desk::Desk;
use crate::picture::RED;
use crate::program::{Program, probe, signal};

/// What the program has been given after `work`, as `TEXT|NOTCHES`.
fn given(layout: &str, work: impl FnOnce(&Desk)) -> String {
    let desk = Desk::new();
    desk.set_layout(layout);
    let program = Program::start(&desk, probe("typist", ""));
    let window = desk.window();
    window.point_at(100, 100);
    work(&desk);
    desk.xdotool("key Escape");
    window.shows("an Esc", |picture| picture.length(RED) == 1);
    program.stderr().trim_end().to_owned()
}

/// Keys go by their X codes, so that it is the layout that decides, and not xdotool. `50+38` is 38
/// with 50 held.
fn typed(layout: &str, codes: &str) -> String {
    let chord = |chord: &str| match chord.rsplit_once('+') {
        Some((held, code)) => {
            let held = held.replace('+', " ");
            format!("keydown {held} key {code} keyup {held}")
        }
        None => format!("key {chord}"),
    };
    let words = Vec::from_iter(codes.split(' ').map(chord)).join(" ");
    given(layout, |desk| drop(desk.xdotool(&words))).replace("|0", "")
}

/// 50 is Shift, 66 Caps Lock, 77 Num Lock, 108 AltGr, 37 Ctrl and 64 Alt.
#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn characters_follow_the_layout_and_its_modifiers() {
    for (layout, codes, text) in [
        ("us", "38 50+38 65 50+10 66 38 10 50+38 66 38", "aA !A1aa"),
        ("us", "37+38 64+38 36 22 23 113 87 77 87 86", "1+"),
        ("de", "29 47 50+47 20 108+24 108+26 66 48", "zöÖß@€Ä"),
        ("fr", "24 11 50+11 108+19 66 11", "aé2@É"),
        ("ru", "24 50+24 66 25", "йЙЦ"),
        // xdotool takes the first group for a code, and the one that has it for a symbol.
        ("us,gr", "38 Greek_alpha 38", "aαa"),
    ] {
        assert_eq!(typed(layout, codes), text, "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn dead_keys_make_one_character() {
    for (layout, codes, text) in [
        ("de", "21 26 50+21 50+38 49 65 49 49", "éÀ^^"),
        ("fr", "34 26 50+34 31 66 34 32", "êïÔ"),
        ("us -variant intl", "50+49 57 48 65 48 22 26", "ñ'e"),
    ] {
        assert_eq!(typed(layout, codes), text, "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_held_key_repeats() {
    // The server starts to repeat a key after 0.66 s.
    let given = given("us", |desk| drop(desk.xdotool("keydown a sleep 1.2 keyup a")));
    assert!(given.starts_with("aaa"), "{given}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_program_can_type_what_the_layout_lacks() {
    // xdotool binds each to a spare key for a part of the delay.
    assert_eq!(given("us", |desk| drop(desk.xdotool("type --delay 400 é日x"))), "é日x|0");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn typing_the_wheel_and_escape_are_recorded_and_played_back() {
    let desk = Desk::new();
    let mut program = Program::start(&desk, probe("typist", "--record game.input"));
    let window = desk.window();
    window.point_at(100, 100);
    desk.xdotool("key numbersign quotedbl click --repeat 3 --delay 0 5 click 4 key Escape");
    window.shows("an Esc", |picture| picture.length(RED) == 1);
    assert!(program.is_running());
    signal(program.id(), "INT");
    assert_eq!(program.exit_code(), Some(130));
    let live = program.stderr();
    assert!(live.starts_with("#\"|"), "{live}");

    let recording = fs::read_to_string(desk.path("game.input")).unwrap();
    let turns = recording.lines().filter_map(|line| Some(line.split_once(" wheel ")?.1));
    assert_eq!(Vec::from_iter(turns), ["-1", "-1", "-1", "1"]);
    let replay = probe("typist", "--input game.input --at 300s --out last.png");
    let mut replay = Program::start(&desk, replay);
    assert_eq!(replay.exit_code(), Some(0));
    assert_eq!(replay.stderr().lines().next(), live.lines().next());
}

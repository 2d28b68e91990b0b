use std::fs;

use crate::desk::{Desk, Window};
use crate::picture::{LIME, Picture, RED, WHITE, YELLOW};
use crate::program::{Program, probe, signal};

/// Esc, and then the recording.
pub fn finish(desk: &Desk, mut program: Program) -> String {
    desk.xdotool("key Escape");
    assert_eq!(program.exit_code(), Some(0));
    fs::read_to_string(desk.path("game.input")).unwrap()
}

pub fn presses(recording: &str, button: &str) -> usize {
    let endings = [format!(" tap {button}"), format!(" down {button}")];
    recording.lines().filter(|line| endings.iter().any(|ending| line.ends_with(ending))).count()
}

fn start(desk: &Desk) -> (Program, Window<'_>) {
    (Program::start(desk, probe("game", "--record game.input")), desk.window())
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn twenty_quick_taps_and_clicks_arrive_as_twenty() {
    let desk = Desk::new();
    let (program, window) = start(&desk);
    window.point_at(300, 190);
    desk.xdotool(&format!("key --delay 0{}", " j".repeat(20)));
    desk.xdotool("click --repeat 20 --delay 0 1");
    window
        .shows("twenty of each", |picture| (picture.length(RED), picture.length(LIME)) == (20, 20));
    let recording = finish(&desk, program);
    assert_eq!((presses(&recording, "J"), presses(&recording, "MouseLeft")), (20, 20));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_held_key_is_one_press_and_losing_focus_releases_it() {
    let desk = Desk::new();
    let (program, window) = start(&desk);
    // The server starts to repeat a key after 0.66 s.
    desk.xdotool("keydown j sleep 1");
    window.shows("a held key", |picture| picture.length(YELLOW) > 0);
    let root = desk.xdotool("search --maxdepth 0 --name .*");
    desk.xdotool(&format!("windowfocus {root}"));
    window.shows("no held key", |picture| picture.length(YELLOW) == 0);
    desk.xdotool("keyup j");
    window.tell("windowfocus", "");
    assert_eq!(presses(&finish(&desk, program), "J"), 1);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_pointer_is_right_in_a_letterboxed_window() {
    let desk = Desk::new();
    let (program, window) = start(&desk);
    window.tell("windowmove", "20 30");
    window.tell("windowsize", "640 600");
    window.point_at(500, 300);
    window.shows("the marker under the pointer", |picture| {
        picture.extent(WHITE) == Some([496..504, 296..304])
    });
    assert!(finish(&desk, program).ends_with(" mouse 250 100\n"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_recorded_game_replays_to_the_same_frame() {
    let desk = Desk::new();
    let (program, window) = start(&desk);
    window.point_at(200, 40);
    desk.xdotool("key --delay 50 j j j j j click 1");
    let counts = |picture: &Picture| [RED, LIME, YELLOW].map(|color| picture.length(color));
    window.shows("the last press", |picture| counts(picture) == [5, 1, 0]);
    desk.xdotool("mousemove 1279 799");
    let has_left = |picture: &Picture| picture.extent(WHITE) == Some([318..320, 198..200]);
    let seen = window.shows("the pointer gone", has_left);
    finish(&desk, program);

    let into_file = probe("game", "--input game.input --at 300s --out last.png");
    assert_eq!(Program::start(&desk, into_file).exit_code(), Some(0));
    assert!(Picture::open(&desk.path("last.png")) == seen);
    let _program = Program::start(&desk, probe("game", "--input game.input"));
    desk.window().shows("the replay", |picture| *picture == seen);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn live_input_is_ignored_during_playback() {
    let desk = Desk::new();
    fs::write(desk.path("long.input"), "0 tap J\n3600s tap K").unwrap();
    let program = Program::start(&desk, probe("game", "--input long.input --record game.input"));
    desk.window().point_at(10, 10);
    desk.xdotool("key j click 1");
    assert!(finish(&desk, program).ends_with("fps 60\n0 tap J\n216000 tap K\n"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_recording_outlives_ctrl_c() {
    let desk = Desk::new();
    let (mut program, window) = start(&desk);
    desk.xdotool("key j");
    window.shows("a tap", |picture| picture.length(RED) == 1);
    signal(program.id(), "INT");
    assert_eq!(program.exit_code(), Some(130));
    assert_eq!(presses(&fs::read_to_string(desk.path("game.input")).unwrap(), "J"), 1);
}

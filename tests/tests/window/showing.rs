use std::time::Instant;

use crate::desk::Desk;
use crate::picture::{BLUE, Picture, RED};
use crate::program::{Program, probe};

#[test]
fn with_no_display_the_error_suggests_out() {
    let output = probe("slide", "").env_remove("DISPLAY").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(message.contains("no display") && message.contains("--out"), "{message}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_last_frame_is_held_redrawn_at_any_size_and_closed_by_escape() {
    let desk = Desk::new();
    let mut program = Program::start(&desk, probe("still", ""));
    let window = desk.window();
    let own_size = Picture::painted(320, 200, |x, y| match (x, y) {
        (80..120, 70..130) => RED,
        _ => BLUE,
    });
    window.shows("the canvas", |picture| *picture == own_size);

    window.tell("windowmove", "0 0");
    window.tell("windowsize", "1000 500");
    let letterboxed = Picture::painted(1000, 500, |x, y| match (x, y) {
        (300..400, 175..325) => RED,
        (100..900, _) => BLUE,
        _ => 0,
    });
    window.shows("the canvas between bars", |picture| *picture == letterboxed);

    window.tell("windowunmap --sync", "");
    window.tell("windowmap --sync", "");
    window.shows("the canvas again", |picture| *picture == letterboxed);
    window.tell("windowfocus", "");
    desk.xdotool("key Escape");
    assert_eq!(program.exit_code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn exit_closes_at_the_end_and_no_sooner() {
    let (desk, started) = (Desk::new(), Instant::now());
    assert_eq!(Program::start(&desk, probe("slide", "--exit")).exit_code(), Some(0));
    assert!(started.elapsed().as_secs_f64() >= 2.0);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn at_duration_and_scale_choose_the_last_frame_and_its_size() {
    let desk = Desk::new();
    let _program = Program::start(&desk, probe("slide", "--at 1s --duration 200ms --scale 2"));
    let frame_59 = Picture::painted(640, 400, |x, y| if x < 118 && y < 40 { RED } else { BLUE });
    desk.window().shows("frame 59", |picture| *picture == frame_59);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_is_never_larger_than_the_screen() {
    let desk = Desk::new();
    let _program = Program::start(&desk, probe("slide", "--scale 40"));
    desk.window().shows("a full screen", |picture| (picture.width, picture.height) == (1280, 800));
}

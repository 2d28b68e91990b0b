use crate::desk::{Desk, Window};
use crate::input::{finish, presses};
use crate::picture::{BLUE, Picture, RED};
use crate::program::{Program, probe};

const FAILURE_GROUND: u32 = 0x3a1c22;

/// Opens the inspector without its overlay, in a window that leaves the canvas its own size.
pub fn inspect(desk: &Desk, window: &Window) {
    desk.xdotool("key F1 o");
    window.shows("a grown window", |picture| (picture.width, picture.height) == (840, 560));
    window.tell("windowsize", "840 304");
    window.shows("the canvas beside the panels", |picture| picture.length(BLUE) == 320);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn it_steps_drags_and_saves_the_frame() {
    let desk = Desk::new();
    let program = Program::start(&desk, probe("slide", ""));
    let window = desk.window();
    let shows_frame =
        |frame| window.shows(&format!("frame {frame}"), |picture| picture.length(RED) == frame);
    shows_frame(100);
    inspect(&desk, &window);
    desk.xdotool("key Left Left Left Right");
    shows_frame(98);
    desk.xdotool("key Prior");
    shows_frame(48);

    // The track runs from 68 to 820.
    window.point_at(820, 248);
    desk.xdotool("mousedown 1");
    shows_frame(100);
    window.point_at(68 + 752 / 4, 220);
    desk.xdotool("mouseup 1");
    shows_frame(25);

    desk.xdotool("key F12");
    program.says("saved window_probe_00025.png");
    let frame_25 = Picture::painted(320, 200, |x, y| if x < 25 && y < 20 { RED } else { BLUE });
    assert!(Picture::open(&desk.path("window_probe_00025.png")) == frame_25);
    window.keep("inspector");

    desk.xdotool("key F1");
    window.shows("the end at the old size", |picture| {
        (picture.width, picture.length(RED)) == (320, 100)
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_is_rewound_and_played_on() {
    let desk = Desk::new();
    let program = Program::start(&desk, probe("game", "--record game.input"));
    let window = desk.window();
    let shows_taps =
        |taps| window.shows(&format!("{taps} taps"), |picture| picture.length(RED) == taps);
    desk.xdotool("key j j j");
    shows_taps(3);
    inspect(&desk, &window);
    desk.xdotool("key space space Home");
    shows_taps(0);
    desk.xdotool("key End");
    shows_taps(3);
    desk.xdotool("key Home F1 j");
    shows_taps(1);
    let recording = finish(&desk, program);
    assert_eq!((presses(&recording, "J"), presses(&recording, "Space")), (1, 0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_failure_pauses_in_the_inspector_unless_it_is_to_exit() {
    let source = include_str!("probe.rs");
    let line = source.lines().position(|line| line.contains("sizes[index]")).unwrap() + 1;
    let desk = Desk::new();
    let mut program = Program::start(&desk, probe("fault", ""));
    let window = desk.window();
    window.shows("the failure", |picture| picture.length(FAILURE_GROUND) > 300);
    window.keep("failure");
    desk.xdotool("key Left");
    window.shows("the frame before", |picture| picture.length(FAILURE_GROUND) == 0);
    desk.xdotool("key Escape");
    assert_eq!(program.exit_code(), Some(1));
    let message = program.stderr();
    assert!(message.contains(&format!("probe.rs:{line}: ")), "{message}");

    let mut program = Program::start(&desk, probe("fault", "--exit"));
    assert_eq!((program.exit_code(), program.stderr()), (Some(1), message));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_warning_is_printed_once_however_the_run_is_rewound() {
    let desk = Desk::new();
    let mut program = Program::start(&desk, probe("doubtful", ""));
    let window = desk.window();
    window.shows("the last frame", |picture| picture.length(RED) == 10);
    program.says("`stroke_width` does nothing on a group");
    desk.xdotool("key F1 o Home");
    window.shows("the first frame", |picture| picture.length(RED) == 0);
    desk.xdotool("key End");
    window.shows("the last frame again", |picture| picture.length(RED) > 0);
    desk.xdotool("key Escape");
    assert_eq!(program.exit_code(), Some(0));
    assert_eq!(program.stderr().matches("warning: ").count(), 1);
}

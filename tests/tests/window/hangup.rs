use crate::desk::Desk;
use crate::input::presses;
use crate::picture::RED;
use crate::program::{Program, probe, signal};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn closing_the_terminal_saves_the_recording() {
    let desk = Desk::new();
    let mut program = Program::start(&desk, probe("game", "--record game.input"));
    let window = desk.window();
    desk.xdotool("key j");
    window.shows("a tap", |picture| picture.length(RED) == 1);
    signal(program.id(), "HUP");
    assert_eq!(program.exit_code(), Some(130));
    assert_eq!(presses(&std::fs::read_to_string(desk.path("game.input")).unwrap(), "J"), 1);
}

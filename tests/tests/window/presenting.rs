use crate::desk::Desk;
use crate::inspector::inspect;
use crate::picture::RED;
use crate::program::{Program, probe};

const HIGHLIGHT: u32 = 0x62adff;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_lead_from_cue_to_cue_and_a_click_picks_a_shape_there() {
    let desk = Desk::new();
    let mut program = Program::start(&desk, probe("deck", "--present --exit"));
    let window = desk.window();
    for (key, length) in [("Left", 10), ("space", 20), ("Right", 30), ("Left", 20), ("Next", 30)] {
        desk.xdotool(&format!("key {key}"));
        window.shows(&format!("a bar of {length}"), |picture| picture.length(RED) == length);
    }

    inspect(&desk, &window);
    window.point_at(80 + 160, 100);
    desk.xdotool("click 1");
    window.shows("a ring round the dot", |picture| picture.at(80 + 160, 70) == HIGHLIGHT);
    window.keep("picked");
    desk.xdotool("key F1 space");
    assert_eq!(program.exit_code(), Some(0));
}

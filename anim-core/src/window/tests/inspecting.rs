use super::*;
use crate::window::{ResumePoint, Size, still};

/// Paused at frame 100 in the inspector, after taps at frames 26 and 76.
fn played() -> Rig {
    let mut rig = Rig::new(&game());
    rig.viewer.window = Size::new(1000, 600);
    rig.pass(500).tap(Key::J).pass(1000).tap(Key::J).pass(500).tap(Key::F1).tap(Key::Space);
    rig
}

#[test]
fn its_keys_pause_step_and_jump_and_never_reach_the_animation() {
    let mut rig = played();
    assert_eq!(rig.pass(1000).frame(), 100);
    assert_eq!(rig.down(Key::Left).down(Key::Left).up(Key::Left).frame(), 98);
    assert_eq!(rig.tap(Key::Right).frame(), 99);
    assert_eq!(rig.tap(Key::PageUp).frame(), 49);
    assert_eq!(rig.tap(Key::Home).tap(Key::Left).frame(), 0);
    assert_eq!(rig.tap(Key::PageDown).frame(), 50);
    assert_eq!(rig.tap(Key::End).tap(Key::Right).frame(), 101);
    assert_eq!(rig.tap(Key::O).tap(Key::Space).pass(20).recorded(), ["26 tap J", "76 tap J"]);
}

#[test]
fn speed_doubles_and_halves_until_it_closes() {
    let mut rig = played();
    assert_eq!(rig.tap(Key::Space).tap(Key::Up).tap(Key::Up).pass(1000).frame(), 300);
    assert_eq!(rig.tap(Key::Down).tap(Key::Down).tap(Key::Down).pass(1000).frame(), 325);
    assert_eq!(rig.tap(Key::F1).pass(1000).frame(), 375);
}

#[test]
fn a_key_held_from_before_it_opened_stays_the_animations() {
    let mut rig = Rig::new(&game());
    rig.down(Key::Left).pass(20).tap(Key::F1).down(Key::Left).pass(20).up(Key::Left).pass(20);
    assert_eq!(rig.recorded(), ["1 down Left", "3 up Left"]);
}

#[test]
fn history_replays_with_its_input() {
    let mut rig = played();
    let luck = rig.number("luck");
    assert_eq!(rig.tap(Key::PageUp).number("presses"), 1.0);
    rig.point(300.0, 250.0).tap(Mouse::Left).tap(Key::LeftAlt).tap(Key::Space).pass(1000);
    assert_eq!((rig.frame(), rig.number("luck")), (100, luck));
}

#[test]
fn closing_it_plays_on_from_the_frame_shown() {
    let mut rig = played();
    rig.tap(Key::PageUp).tap(Key::F1).pass(1000);
    assert_eq!((rig.frame(), rig.number("presses")), (100, 1.0));
    assert_eq!(rig.recorded(), ["26 tap J"]);
}

#[test]
fn keys_that_come_in_one_turn_act_in_order() {
    let mut rig = played();
    rig.viewer.handle(Event::Down(Key::Home.into()));
    rig.viewer.handle(Event::Down(Key::F1.into()));
    rig.viewer.handle(Event::Down(Key::K.into()));
    assert_eq!(rig.pass(20).recorded(), ["1 down K"]);
}

#[test]
fn a_still_is_of_the_frame_that_the_key_before_chose() {
    let mut rig = played();
    rig.viewer.handle(Event::Down(Key::Home.into()));
    rig.viewer.handle(Event::Down(Key::F12.into()));
    assert_eq!(rig.frame(), 0);
}

#[test]
fn a_press_in_the_past_replaces_what_followed() {
    let mut rig = played();
    rig.tap(Key::PageUp).down(Key::K).tap(Key::Right);
    assert_eq!(rig.recorded(), ["26 tap J", "51 down K"]);
}

#[test]
fn a_key_that_was_held_in_the_past_is_not_stuck() {
    let mut rig = Rig::new(&game());
    rig.down(Key::K).pass(1500).up(Key::K).pass(500).tap(Key::F1).tap(Key::PageUp);
    assert!(rig.holds(Key::K));
    assert!(!rig.tap(Key::F1).pass(20).holds(Key::K));
}

#[test]
fn dragging_the_timeline_seeks_in_proportion() {
    let mut rig = played();
    // The track runs from 68 to 980 at y = 544, and spans five seconds.
    let x_of = |frame: f64| 68.0 + 912.0 * frame / 250.0;
    assert_eq!(rig.point(x_of(40.0), 544.0).down(Mouse::Left).frame(), 40);
    assert_eq!(rig.point(x_of(200.0), 100.0).frame(), 200);
    assert_eq!(rig.point(5000.0, 544.0).point(5001.0, 544.0).frame(), 250);
    assert_eq!(rig.point(x_of(30.0), 544.0).up(Mouse::Left).point(900.0, 544.0).frame(), 30);
    assert_eq!(rig.pass(1000).frame(), 30);
    assert_eq!(rig.point(32.0, 532.0).tap(Mouse::Left).pass(1000).frame(), 80);
    assert_eq!(rig.recorded(), ["26 tap J", "76 tap J"]);
}

#[test]
fn a_failure_pauses_there_and_can_be_played_around() {
    let mut rig = Rig::new(&animation! {
        canvas { fps: 50 }
        let lives = [1];
        let index = 0;
        on pressed(Key::J) { index = 5; }
        every frame { lives[index] += 1; }
        wait forever;
    });
    rig.pass(1000).tap(Key::J).pass(1000);
    assert!(rig.viewer.inspector.is_open && rig.viewer.controls.is_paused);
    assert_eq!(rig.frame(), 51);
    assert!(rig.viewer.controls.timeline().failure().unwrap().message().contains('5'));
    assert_eq!(rig.tap(Key::Left).tap(Key::F1).pass(1000).frame(), 100);
    assert_eq!(rig.viewer.controls.timeline().failure(), None);
}

#[test]
fn it_resumes_paused_with_history_that_can_be_replaced() {
    let options = with_input("10 down K\n26 tap J\n76 tap J");
    let resume_point = ResumePoint {
        seconds: 1.0,
        cue: None,
        is_playing_back: false,
        is_inspecting: true,
        is_paused: true,
        size: None,
        position: None,
    };
    let start = game().start_with(&options.run).unwrap();
    let mut rig = Rig::of(viewer_for(start, &options, Some(resume_point)));
    assert_eq!((rig.pass(1000).frame(), rig.number("presses")), (50, 1.0));
    assert_eq!(rig.tap(Key::F1).pass(1000).recorded(), ["10 down K", "26 tap J", "51 up K"]);
}

#[test]
fn a_still_replaces_no_file() {
    let (folder, run) = (tempfile::tempdir().unwrap(), game().start().unwrap());
    let [first, second] =
        [1.0, 2.0].map(|scale| still::save(run.scene(), 0, scale, folder.path()).unwrap());
    assert_eq!(image::image_dimensions(first).unwrap(), (200, 100));
    assert_eq!(image::image_dimensions(second).unwrap(), (400, 200));
}

use super::*;
use crate::window::Size;
use crate::window::viewer::Request;

#[test]
fn taps_within_one_frame_all_arrive() {
    let mut rig = Rig::new(&game());
    for _ in 0..20 {
        rig.tap(Key::J);
    }
    assert_eq!(rig.pass(20).number("presses"), 20.0);
}

#[test]
fn auto_repeat_is_no_press() {
    let mut rig = Rig::new(&game());
    rig.down(Key::J).pass(20).down(Key::J).down(Key::J).pass(20).up(Key::J).pass(20);
    assert_eq!(rig.recorded(), ["1 down J", "3 up J"]);
}

#[test]
fn losing_focus_releases_what_is_held() {
    let mut rig = Rig::new(&game());
    rig.down(Key::J).down(Key::K).pass(20).send(Event::FocusLost).pass(20);
    assert_eq!(rig.recorded(), ["1 down J", "1 down K", "2 up J", "2 up K"]);
    assert_eq!(rig.down(Key::J).pass(20).number("presses"), 2.0);
}

#[test]
fn the_pointer_is_mapped_through_the_letterbox_and_kept_on_the_canvas() {
    let mut rig = Rig::new(&game());
    // Twice the size, with bars of 100 above and below.
    rig.viewer.window = Size::new(400, 400);
    rig.point(1.0, 101.0).point(101.0, 150.0).pass(20);
    rig.point(300.0, 20.0).tap(Mouse::Left).pass(20);
    rig.point(900.0, 900.0).pass(20).point(-50.0, 200.0).pass(20);
    assert_eq!(rig.recorded(), ["1 mouse 50.5 25", "2 mouse 150 0", "3 mouse 199.99 99.99"]);
}

#[test]
fn a_drag_is_followed_outside_the_window() {
    let mut rig = Rig::new(&game());
    rig.point(10.0, 10.0).down(Mouse::Left).point(-5.0, 10.0).point(-5.0, 70.0).pass(20);
    assert_eq!(rig.recorded(), ["1 mouse 10 10", "1 down MouseLeft", "1 mouse 0 70"]);
}

#[test]
fn live_input_waits_until_a_recording_is_used_up() {
    let mut rig = Rig::with(&game(), &with_input("0 tap J\n10 down K"));
    rig.pass(100).tap(Key::J).point(5.0, 5.0).tap(Key::F1).tap(Key::F1).pass(200);
    assert_eq!(rig.recorded(), ["0 tap J", "10 down K"]);
    assert!(rig.holds(Key::K));
    rig.tap(Key::J).pass(20);
    assert_eq!(rig.recorded(), ["0 tap J", "10 down K", "16 up K", "16 tap J"]);
    assert_eq!(rig.number("presses"), 2.0);
}

#[test]
fn the_windows_own_keys_do_not_reach_the_animation() {
    let mut rig = Rig::new(&game());
    let mut press = |key: Key| rig.viewer.handle(Event::Down(key.into()));
    assert_eq!(press(Key::F12), Some(Request::SavePng));
    assert_eq!(press(Key::F12), None);
    assert_eq!(press(Key::Escape), Some(Request::Close));
    assert_eq!(rig.pass(20).recorded(), [""; 0]);
}

#[test]
fn input_just_before_the_close_is_recorded() {
    let mut rig = Rig::new(&game());
    rig.tap(Key::J).viewer.controls.flush_input();
    assert_eq!(rig.recorded(), ["1 tap J"]);
}

use super::*;

#[test]
fn uneven_turns_keep_real_time() {
    let mut rig = Rig::new(&game());
    for milliseconds in [7, 33, 1, 19, 40].repeat(100) {
        rig.pass(milliseconds);
    }
    assert_eq!(rig.frame(), 10 * 50);
}

#[test]
fn a_stall_is_made_up_to_two_seconds() {
    let mut rig = Rig::new(&game());
    assert_eq!(rig.pass(1500).frame(), 75);
    assert_eq!(rig.pass(3_600_000).frame(), 75 + 100);
}

#[test]
fn frames_that_there_is_no_time_for_are_not_owed() {
    let mut rig = Rig::new(&game());
    rig.now += Duration::from_secs(1);
    rig.viewer.advance(rig.now, || false);
    assert_eq!(rig.frame(), 1);
    assert_eq!(rig.pass(20).frame(), 2);
}

#[test]
fn it_rests_until_the_next_frame_is_due() {
    let mut rig = Rig::new(&game());
    rig.pass(25);
    assert!((rig.viewer.controls.idle_time(rig.now).as_secs_f64() - 0.015).abs() < 1e-6);
}

#[test]
fn the_last_frame_is_held_and_runs_out_after_its_own_time() {
    let mut rig = Rig::new(&animation! { canvas { fps: 50 } wait 1s; });
    assert_eq!(rig.pass(1000).frame(), 50);
    assert!(!rig.pass(19).viewer.controls.has_run_out());
    assert!(rig.pass(1).viewer.controls.has_run_out());
    assert_eq!(rig.pass(1000).frame(), 50);
}

#[test]
fn at_and_duration_choose_the_frames_with_the_end_left_out() {
    let options = WindowOptions { at: Some(2.0), duration: Some(1.0), ..Default::default() };
    let mut rig = Rig::with(&game(), &options);
    assert_eq!(rig.frame(), 100);
    assert_eq!(rig.pass(2000).frame(), 149);
}

#[test]
fn a_time_past_the_end_shows_the_last_frame() {
    let options = WindowOptions { at: Some(1e300), duration: Some(1e300), ..Default::default() };
    assert_eq!(Rig::with(&animation! { wait 1s; }, &options).frame(), 60);
}

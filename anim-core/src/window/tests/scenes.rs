//! Scenes on the timeline, `--scene` and `--present`.

use super::*;
use crate::window::ResumePoint;

/// The number of shapes tells the five cues apart. They are at frames 0, 50, 50, 75 and 100.
fn deck() -> Animation {
    animation! {
        canvas { size: (200, 100), fps: 50 }
        let presses = 0;
        on pressed(Key::Space) || pressed(Key::Left) || pressed(Key::J) { presses += 1; }
        scene "One" {
            add circle {};
            cue;
            wait 1s;
            add circle {};
            cue;
        }
        scene "Two" {
            for _each in 0..3 { add circle {}; }
            cue;
            wait 500ms;
            add circle {};
            cue;
            wait 500ms;
            add circle {};
            cue;
        }
        scene "Three" { wait 1s; }
    }
}

fn options(scene: Option<&str>, present: bool) -> WindowOptions {
    WindowOptions { scene: scene.map(Into::into), present, ..Default::default() }
}

impl Rig {
    fn slide(&self) -> (u64, usize) {
        (self.frame(), self.viewer.controls.picture().shape_count())
    }

    fn scenes(&self) -> Vec<String> {
        let marks = self.viewer.controls.timeline().scenes().iter();
        marks.map(|mark| format!("{} {:?}", mark.name, mark.frames)).collect()
    }
}

#[test]
fn the_timeline_keeps_its_scenes_until_their_past_is_replaced() {
    let mut rig = Rig::new(&deck());
    rig.pass(2000).pass(2000).tap(Key::F1).tap(Key::PageUp).tap(Key::PageUp).tap(Key::Right);
    assert_eq!(rig.scenes(), ["One 0..50", "Two 50..100", "Three 100..150"]);
    assert_eq!(rig.tap(Key::F1).pass(20).scenes(), ["One 0..50", "Two 50..53"]);
}

#[test]
fn a_presentation_waits_at_each_cue_and_goes_back_one_at_a_time() {
    let mut rig = Rig::with(&deck(), &options(None, true));
    let slides = [(0, 1), (50, 2), (50, 3), (75, 4), (100, 5)];
    for (slide, key) in slides.into_iter().zip([Key::Space, Key::Right, Key::PageDown].repeat(2)) {
        assert_eq!(rig.pass(1900).pass(1900).slide(), slide);
        rig.tap(Key::J).down(key).down(key).up(key);
    }
    assert_eq!(rig.pass(1900).frame(), 150);
    for slide in slides.into_iter().rev().chain([slides[0]]) {
        assert_eq!(rig.tap(Key::Left).pass(1000).slide(), slide);
    }
    assert_eq!(rig.tap(Key::Space).pass(1900).slide(), slides[1]);
    assert_eq!((rig.number("presses"), rig.recorded().len()), (0.0, 0));
}

#[test]
fn between_cues_space_is_the_animations_and_left_goes_to_the_last() {
    let mut rig = Rig::with(&deck(), &options(None, true));
    assert_eq!(rig.tap(Key::Space).pass(200).tap(Key::Space).pass(200).number("presses"), 1.0);
    assert_eq!(rig.tap(Key::Left).pass(200).slide(), (0, 1));
    assert_eq!(rig.tap(Key::Space).pass(1900).number("presses"), 0.0);
}

#[test]
fn a_cue_at_the_very_end_is_waited_at_too() {
    let mut rig = Rig::with(&animation! { wait 100ms; cue; }, &options(None, true));
    assert!(!rig.pass(1000).pass(1000).viewer.controls.has_run_out());
    assert!(rig.tap(Key::Space).pass(1000).viewer.controls.has_run_out());
}

#[test]
fn a_reload_waits_at_the_same_cue() {
    let options = options(None, true);
    let resume_point = ResumePoint { seconds: 1.0, cue: Some(1), ..Default::default() };
    let start = options.start(&deck(), &|| false).unwrap();
    let mut rig = Rig::of(viewer_for(start, &options, Some(resume_point)));
    assert_eq!(rig.pass(1000).slide(), (50, 3));
}

#[test]
fn one_scene_is_all_that_can_be_played_or_sought() {
    let story = animation! {
        canvas { fps: 50 }
        scene "One" { wait 1s; }
        scene "Two" { add circle {}; wait 1s; }
        scene "Three" { wait 1s; }
    };
    let mut rig = Rig::with(&story, &options(Some("Two"), false));
    assert_eq!(rig.slide(), (50, 1));
    assert_eq!(rig.pass(1900).slide(), (99, 1));
    assert!(rig.pass(20).viewer.controls.has_run_out());
    assert_eq!(rig.tap(Key::F1).tap(Key::Home).tap(Key::Left).frame(), 50);
    assert_eq!(rig.tap(Key::PageDown).tap(Key::PageDown).tap(Key::Right).frame(), 99);
    assert_eq!(rig.tap(Key::PageUp).tap(Key::F1).pass(1900).slide(), (99, 1));
    assert_eq!(rig.scenes(), ["Two 50..100"]);
    Composer::default().draw(&mut rig.tap(Key::F1).viewer);
}

#[test]
fn one_scene_is_presented_with_its_own_cues_only() {
    let mut rig = Rig::with(&deck(), &options(Some("Two"), true));
    for slide in [(50, 3), (75, 4), (100, 5), (100, 5)] {
        assert_eq!(rig.pass(1900).slide(), slide);
        rig.tap(Key::Right);
    }
    for slide in [(100, 5), (75, 4), (50, 3), (50, 3)] {
        assert_eq!(rig.tap(Key::Left).slide(), slide);
    }
}

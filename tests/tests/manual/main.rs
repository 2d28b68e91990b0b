//! Plays each story in the manual, which `build.rs` finds, and checks its pictures and links.

mod pages;
mod pictures;

use anim_core::CommandKind;
use anim_core::prelude::*;
use anim_core::testing::TestRun;
use pictures::Pictured;

fn plays(story: &Animation) {
    let mut run = TestRun::new(story);
    let shows_something = |run: &TestRun| {
        let frame = run.draw();
        frame.pixels().iter().any(|&pixel| pixel != frame.pixels()[0])
    };
    for _ in 0..20 {
        let has_shapes = run.run_for(1.0).scene().shape_count() > 0;
        assert_eq!(shows_something(&run), has_shapes, "at {} s", run.time());
    }
    assert!(run.warnings().is_empty(), "{:?}", run.warnings());
}

/// For a story that needs files which are not here.
fn has_commands(story: &Animation) {
    assert!(matches!(story.story().kind(), CommandKind::Block(commands) if !commands.is_empty()));
}

include!(concat!(env!("OUT_DIR"), "/stories.rs"));

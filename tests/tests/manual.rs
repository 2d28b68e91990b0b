//! Plays each story in the manual. `build.rs` finds them.

use anim_core::CommandKind;
use anim_core::prelude::*;
use anim_core::testing::TestRun;

fn plays(story: &Animation) {
    let mut run = TestRun::new(story);
    for _ in 0..20 * 60 {
        assert!(run.frame() % 60 != 0 || run.draw().width() == run.scene().width());
        if !run.step() {
            return;
        }
    }
}

/// For a story that needs files which are not here.
fn has_commands(story: &Animation) {
    assert!(matches!(story.story().kind(), CommandKind::Block(commands) if !commands.is_empty()));
}

include!(concat!(env!("OUT_DIR"), "/stories.rs"));

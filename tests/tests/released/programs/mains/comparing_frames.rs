//! From `docs/testing.md`.

use anim_core::prelude::*;
use anim_core::testing::{TestRun, assert_frame};

pub fn main() {
    let mut run = TestRun::new(&animation! {
        let dot = circle { pos: (0, 240), velocity: (100, 0) };
        move dot for 2s;
    });
    assert_frame!(run, "dot/start");
    assert_frame!(run.run_to_end(), "dot/end", scale = 0.5);
}

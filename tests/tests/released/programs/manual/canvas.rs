//! From `docs/language.md`.

use anim_core::prelude::*;

pub fn story() -> Animation {
    animation! {
        canvas { size: (640, 480), background: WHITE, fps: 60, title: "anim", seed: 0 }
    }
}

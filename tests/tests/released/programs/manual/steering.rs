//! From `docs/tutorial.md`.

use anim_core::prelude::*;

pub fn story() -> Animation {
    animation! {
        let paddle = rect { size: (100, 12), pos: (320, 450) };
        bind paddle.velocity.x = if held(Key::Left) { -400 } else if held(Key::Right) { 400 } else { 0 };
        move paddle for 10s;
    }
}

//! From `docs/tutorial.md`.

use anim_core::prelude::*;

pub fn story() -> Animation {
    animation! {
        let ball = circle { pos: (60, 60), velocity: (90, 0), acceleration: (0, 900), restitution: 0.8 };
        let goal = rect { size: (20, 480), pos: (600, 240), fill: SEAGREEN };

        on ball hits edge.bottom { bounce ball; }
        move ball until ball hits goal;
        tween goal.fill to GOLD over 300ms;
    }
}

//! From `docs/language.md`.

use anim_core::prelude::*;

pub fn story() -> Animation {
    animation! {
        let (balls, holes) = (group {}, group {});
        add circle { parent: holes, radius: 30, pos: canvas.center, fill: GRAY };
        for i in 0..12 {
            add circle { parent: balls, pos: (40 + i * 50, 60), velocity: (200, 0).rotate(random(0, TAU)) };
        }
        on ball in balls hits edge { bounce ball; }
        on a in balls hits b in balls { bounce a, b; }
        on ball in balls hits holes && ball.velocity.length() < 250 { remove ball; }
        move balls until balls.is_empty() || pressed(Key::Q);
    }
}

//! From `docs/tutorial.md`.

use anim_core::prelude::*;

pub fn story() -> Animation {
    animation! {
        canvas { background: MIDNIGHTBLUE, title: "Squash", seed: Seed::Fresh }

        let score = 0;
        let label = text { pos: (320, 40) };
        let paddle = rect { size: (100, 12), y: 450 };
        let ball = circle { radius: 8 };
        bind label.text = format!("{score}");
        bind paddle.x = mouse.pos.x;

        on ball hits [edge.left, edge.right, edge.top] { bounce ball; }
        on ball hits paddle {
            bounce ball;
            ball.velocity = (0, -320 - score * 15).rotate((ball.x - paddle.x) * 1deg);
            score += 1;
        }

        repeat {
            jump ball to (320, 100);
            wait until pressed(Key::Space) || pressed(Mouse::Left);
            score = 0;
            ball.velocity = (random(-150, 150), 280);
            move ball until ball hits edge.bottom;
        }
    }
}

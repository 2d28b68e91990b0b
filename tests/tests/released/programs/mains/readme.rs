//! From `README.md`.

use anim_core::prelude::*;

pub fn main() -> std::process::ExitCode {
    animation! {
        let ball = circle { radius: 20, pos: (80, 100), fill: RED, velocity: (200, 40) };
        let wall = rect { size: (40, 320), pos: (480, 200), fill: BLUE };

        move ball until ball hits wall;
        bounce ball;
        tween wall.opacity to 0 over 300ms;
        move ball until ball hits edge.left;
    }
    .main()
}

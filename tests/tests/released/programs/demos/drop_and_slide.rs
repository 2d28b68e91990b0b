//! An orange ball drops onto a green floor, slides into a red block, and jumps away.

use anim_core::prelude::*;
use std::process::ExitCode;

pub fn story() -> Animation {
    animation! {
        canvas { size: (600, 400), background: hex("#f6f3ec"), title: "Drop and slide" }

        let ball = circle { radius: 20, pos: (120, 60), fill: ORANGE, velocity: (0, 200) };
        let floor = rect { size: (520, 30), pos: (300, 335), fill: GREEN };
        move ball until ball hits floor;

        let block = rect { size: (40, 120), pos: (480, 260), fill: RED };
        ball.velocity = (200, 0);
        move ball until ball hits block;

        jump ball to random_point();
    }
}

fn main() -> ExitCode {
    story().main()
}

//! A red ball knocks down a blue wall, and travels back to the left edge.

use anim_core::prelude::*;
use std::process::ExitCode;

pub fn story() -> Animation {
    animation! {
        canvas { size: (600, 400), background: hex("#f6f3ec"), title: "Wall bounce" }

        let ball = circle { radius: 20, pos: (80, 100), fill: RED, velocity: (200, 40) };
        let wall = rect { size: (40, 320), pos: (480, 200), fill: BLUE };

        move ball until ball hits wall;
        bounce ball;
        remove wall;
        move ball until ball hits edge.left;
    }
}

fn main() -> ExitCode {
    story().main()
}

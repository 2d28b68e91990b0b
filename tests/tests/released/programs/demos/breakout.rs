//! A ball clears bricks until it breaks through to the top edge.

use anim_core::prelude::*;
use std::process::ExitCode;

pub fn story() -> Animation {
    animation! {
        canvas { size: (480, 360), background: hex("#10131a"), title: "Breakout" }

        let bricks = group {};
        for row in 0..4 {
            for col in 0..8 {
                add rect {
                    parent: bricks,
                    size: (52, 16),
                    pos: (44 + col * 56, 60 + row * 20),
                    fill: hsl(row * 40, 0.8, 0.6),
                };
            }
        }
        let ball = circle { radius: 7, pos: (240, 330), fill: WHITE, velocity: (140, -260) };

        on ball hits brick in bricks { bounce ball; remove brick; }
        on ball hits [edge.left, edge.right, edge.bottom] { bounce ball; }
        move ball until ball hits edge.top;
    }
}

fn main() -> ExitCode {
    story().main()
}

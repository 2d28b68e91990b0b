//! 2,000 colliding balls, hot on the left and cold on the right, coloured by their speed.

use anim_core::prelude::*;
use std::process::ExitCode;

pub fn story() -> Animation {
    animation! {
        canvas { size: (800, 500), background: hex("#10131a"), title: "Gas" }

        let balls = group {};
        for col in 0..50 {
            for row in 0..40 {
                let speed = if col < 25 { 190 } else { 15 };
                let ball = circle {
                    parent: balls,
                    radius: 3.5,
                    pos: (8 + col * 16, 6.25 + row * 12.5),
                    velocity: (speed, 0).rotate(random(0, TAU)),
                };
                bind ball.fill = hsl(215 + min(ball.velocity.length() * 0.8, 190), 0.9, 0.62);
            }
        }

        on a in balls hits b in balls { bounce a, b; }
        on ball in balls hits edge { bounce ball; }
        move balls;
    }
}

fn main() -> ExitCode {
    story().main()
}

//! Rockets burst into sparks, and each spark is a task of its own. It never ends.

use anim_core::prelude::*;
use std::process::ExitCode;

fn rocket() -> Command {
    script! {
        let hue = random(0, 360);
        let shell = circle { radius: 2.5, pos: (random(220, 420), 400), fill: WHITE };
        tween shell.pos to (random(110, 530), random(70, 190)) over 900ms ease Ease::OutQuad;
        remove shell;

        together for _ in 0..160 {
            let spark = line {
                pos: shell.pos,
                stroke: hsl(hue + random(-25, 25), 1, 0.85),
                velocity: (170 * sqrt(random(0.02, 1)), 0).rotate(random(0, TAU)),
            };
            bind spark.acceleration = (0, 70) - spark.velocity * 1.5;
            bind spark.to = spark.velocity * -0.12;
            meanwhile move spark;
            tween spark.stroke to hsl(hue, 1, 0.6) over 400ms;
            tween spark.opacity to 0 over random(600ms, 1.6s) ease Ease::InQuad;
            remove spark;
        }
    }
}

pub fn story() -> Animation {
    animation! {
        canvas { size: (640, 400), background: hex("#090b1e"), title: "Fireworks" }

        for i in 0..22 {
            let size = (random(24, 40), random(18, 70));
            add rect { size, pos: (i * 30, 400), anchor: Anchor::Bottom, fill: hex("#1b2040"), z: 1 };
        }
        meanwhile play rocket();
        every random(250ms, 700ms) { play rocket(); }
        wait forever;
    }
}

fn main() -> ExitCode {
    story().main()
}

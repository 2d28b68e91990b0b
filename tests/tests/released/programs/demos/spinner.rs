//! A seamless loop: the last frame leads straight into the first.
//!
//! `cargo run --example spinner -- --out spinner.gif --duration 2s`

use anim_core::prelude::*;
use std::process::ExitCode;

const DOTS: f64 = 12.0;

pub fn story() -> Animation {
    animation! {
        canvas { size: (320, 320), background: hex("#10131a"), title: "Spinner", fps: 50 }

        let phase = 0;
        let ring = group { pos: canvas.center };
        for i in 0..DOTS {
            let turn = i / DOTS;
            let dot = circle { parent: ring, radius: 17, fill: hsl(turn * 360, 0.8, 0.62) };
            bind dot.scale = 0.3 + 0.7 * pow(cos((phase - turn) * PI), 6);
            bind dot.pos = (0, -70 - 40 * dot.scale).rotate(turn * TAU);
        }
        repeat {
            phase = 0;
            tween phase to 1 over 2s ease Ease::Linear;
        }
    }
}

fn main() -> ExitCode {
    story().main()
}

//! A tree that grows by recursion: each branch is a group inside its parent, so it all sways.

use anim_core::prelude::*;
use std::process::ExitCode;

fn branch(parent: ShapeRef, y: f64, lean: f64, length: f64, depth: u32) -> Command {
    script! {
        let limb = group { parent, y };
        bind limb.rotation = lean + 1.1deg * sin(time * 1.6 + depth / 2);
        let bark = lerp(hex("#b98a62"), hex("#5c3d2e"), depth / 8);
        let wood = line { parent: limb, stroke: bark, stroke_width: 0.8 + pow(1.36, depth) * 0.7 };
        tween wood.to to (0, -length) over random(250ms, 450ms) ease Ease::Linear;

        if depth == 0 {
            let blossom = circle { parent: limb, y: -length, radius: 0, fill: hsl(random(325, 355), 0.9, 0.78), opacity: 0.8 };
            tween blossom.radius to random(4, 8) over 700ms ease Ease::OutBack;
        } else {
            together for side in [-1, 1] {
                play branch(limb, 1 - length, side * random(12deg, 32deg), length * random(0.7, 0.84), depth - 1);
            }
        }
    }
}

pub fn story() -> Animation {
    animation! {
        canvas { size: (640, 480), title: "Fractal tree" }

        let sky = Gradient::linear((0, -240), (0, 240), [hex("#1b1f4b"), hex("#6b4a8a"), hex("#f2a477")]);
        add rect { size: canvas.size, pos: canvas.center, fill: sky };
        add ellipse { size: (900, 110), pos: (320, 500), fill: hex("#23203a"), z: 1 };

        play branch(group { pos: (320, 452) }, 0, 0, 98, 8);
        wait 4s;
    }
}

fn main() -> ExitCode {
    story().main()
}

//! A purple ball jumps about until it lands on the top edge. Try `--seed fresh`.

use anim_core::prelude::*;
use std::process::ExitCode;

pub fn story() -> Animation {
    animation! {
        canvas { size: (600, 400), background: hex("#f6f3ec"), title: "Random jumps", seed: 8 }

        let ball = circle { radius: 30, pos: canvas.center, fill: PURPLE };

        repeat {
            wait 500ms;
            jump ball to random_point();
        } until ball hits edge.top;
    }
}

fn main() -> ExitCode {
    story().main()
}

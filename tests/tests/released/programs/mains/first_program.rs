//! From `docs/tutorial.md`.

use anim_core::prelude::*;
use std::process::ExitCode;

pub fn main() -> ExitCode {
    animation! {
        canvas { size: (600, 400), background: WHITE }

        let dot = circle { radius: 30, pos: (100, 200), fill: TOMATO };
        wait 500ms;
        tween dot.x to 500 over 1s;
        tween dot { fill: ROYALBLUE, radius: 60 } over 500ms ease Ease::OutBack;
    }
    .main()
}

//! From `docs/tutorial.md`.

use anim_core::prelude::*;

fn caption(words: &str) -> Command {
    script! {
        let line = text { text: words, pos: (320, 420), opacity: 0 };
        tween line.opacity to 1 over 300ms;
        wait reading_time(&words);
        tween line.opacity to 0 over 300ms;
        remove line;
    }
}

fn reading_time(words: &str) -> f64 {
    0.06 * words.len() as f64
}

pub fn story() -> Animation {
    let story = animation! {
        let square = rect { size: (160, 160), pos: canvas.center, fill: TEAL };
        play caption("Take a square,");
        let disc = circle { radius: 90, pos: canvas.center, fill: ORANGE };
        together {
            morph square into disc over 1s;
            play caption("and round it off.");
        }
    };
    story
}

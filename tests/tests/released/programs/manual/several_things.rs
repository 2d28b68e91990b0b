//! From `docs/tutorial.md`.

use anim_core::prelude::*;

pub fn story() -> Animation {
    animation! {
        let title = text { text: "Primes", font_size: 48, pos: (320, 120), draw: 0 };
        meanwhile tween title.draw to 1 over 1s;

        stagger 120ms for (i, prime) in [2, 3, 5, 7, 11, 13].iter().enumerate() {
            let bar = rect { pos: (170 + i * 60, 400), size: (44, 0), anchor: Anchor::Bottom, opacity: 0 };
            together {
                tween bar.height to prime * 16 over 700ms ease Ease::OutBack;
                tween bar { opacity: 1, fill: hsl(i * 40, 0.7, 0.55) } over 400ms;
            }
        }
        wait 1s;
    }
}

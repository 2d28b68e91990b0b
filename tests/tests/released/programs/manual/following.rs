//! From `docs/tutorial.md`.

use anim_core::prelude::*;

pub fn story() -> Animation {
    animation! {
        let angle = 0;
        let hand = line { pos: canvas.center, stroke_width: 4, arrow: true };
        let label = text {};
        bind hand.to = (140, 0).rotate(angle);
        bind label.pos = hand.pos + hand.to * 1.25;
        bind label.text = format!("{:.0}°", angle / 1deg);
        tween angle to 360deg over 3s;
    }
}

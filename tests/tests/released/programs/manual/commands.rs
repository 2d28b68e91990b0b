//! From `docs/language.md`.

use anim_core::prelude::*;

pub fn story() -> Animation {
    animation! {
        let lamp = circle { radius: 40, pos: canvas.center, fill: RED };
        every 250ms { lamp.radius = 90 - lamp.radius; } for 2.1s;
        race {
            { wait until pressed(Key::Space); lamp.fill = GREEN; }
            { wait 3s; lamp.fill = GRAY; }
        }
    }
}

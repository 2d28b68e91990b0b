//! From `docs/language.md`.

use anim_core::prelude::*;

pub fn story() -> Animation {
    animation! {
        let badge = group { pos: canvas.center, opacity: 0.8 };
        add polygon { parent: badge, points: star(5, 90, 40), fill: Gradient::radial((0, 0), 90, [WHITE, GOLD]) };
        let orbit = path { parent: badge, svg: "M-150 0 A150 70 0 1 1 150 0 A150 70 0 1 1 -150 0", dash: [6, 4] };
        let moon = circle { parent: badge };
        bind moon.pos = orbit.point_at(time / 2 % 1);
        add text { text: "Level 1", pos: (20, 20), anchor: Anchor::TopLeft, fixed: true };
        tween camera { zoom: 1.5, rotation: 20deg } over 2s;
    }
}

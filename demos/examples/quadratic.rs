//! The quadratic formula in six steps. What a step keeps glides to its new place.

use anim_core::prelude::*;
use std::process::ExitCode;

#[rustfmt::skip]
const STEPS: [(&str, &str); 7] = [
    ("Any quadratic equation", r"ax^2 + bx + c = 0"),
    ("Move the constant across", r"ax^2 + bx = -c"),
    ("Divide by a", r"x^2 + \frac{b}{a}x = -\frac{c}{a}"),
    ("Add the square that is missing", r"x^2 + \frac{b}{a}x + \frac{b^2}{4a^2} = \frac{b^2}{4a^2} - \frac{c}{a}"),
    ("Gather each side", r"\left(x + \frac{b}{2a}\right)^2 = \frac{b^2 - 4ac}{4a^2}"),
    ("Take the root", r"x + \frac{b}{2a} = \frac{\pm\sqrt{b^2 - 4ac}}{2a}"),
    ("Leave x alone", r"x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}"),
];

pub fn story() -> Animation {
    animation! {
        canvas { size: (960, 540), background: hex("#10141f"), title: "The quadratic formula" }
        let colors = [("a", hex("#ff8a80")), ("b", hex("#7fd6a4")), ("c", hex("#7ab8ff"))];
        let caption = text { pos: (480, 90), font_size: 30, fill: hex("#aab2c5") };
        let shown: Option<ShapeRef> = None;

        for (reason, tex) in STEPS {
            let next = math { tex: tex, font_size: 60, pos: (480, 300), anchor: Anchor::Baseline, draw: 0 };
            for (letter, color) in colors {
                for part in next.parts(letter) { part.fill = color; }
            }
            caption.text = reason;
            for word in caption.words() { word.opacity = 0; }
            together {
                stagger 60ms for word in caption.words() { tween word.opacity to 1 over 300ms; }
                if let Some(last) = shown {
                    next.draw = 1;
                    morph last into next over 1.4s;
                } else {
                    tween next.draw to 1 over 1.4s;
                }
            }
            shown = Some(next);
            wait 600ms;
        }

        let root = shown.unwrap().part("b^2 - 4ac");
        let glow = rect { pos: root.world_pos, size: root.size + (10, 10), corner: 6, fill: GOLD, opacity: 0, z: -1 };
        caption.text = "Its sign tells how many roots";
        tween glow.opacity to 0.25 over 1s;
        wait 1.5s;
    }
}

fn main() -> ExitCode {
    story().main()
}

//! Why a² + b² = c²: the squares on the legs shear and slide into the one on the hypotenuse.

use anim_core::prelude::*;
use std::process::ExitCode;

/// The parallelogram with one side from `p` to `q`, and the next one along `side`.
fn slab(p: Vec2, q: Vec2, side: Vec2) -> Vec<Vec2> {
    vec![p, q, q + side, p + side]
}

fn write(words: &str, pos: Vec2, fill: Color) -> Command {
    script! {
        let label = text { text: words, pos, fill, font_size: 26, draw: 0, z: 1 };
        tween label.draw to 1 over 600ms;
    }
}

/// Takes the square on the leg from `corner` to `apex` to its share of the big square.
fn pour(corner: Vec2, apex: Vec2, outward: Vec2, fill: Color) -> Command {
    script! {
        let square = polygon { points: slab(corner, apex, outward), fill, opacity: 0 };
        tween square.opacity to 1 over 300ms;
        let upright = polygon { points: slab(corner, apex, (0, -150)), fill };
        morph square into upright over 900ms;
        tween upright.y to 150 over 900ms;
        let share = polygon { points: slab(corner, (apex.x, 0), (0, 150)), fill };
        morph upright into share over 900ms;
    }
}

pub fn story() -> Animation {
    animation! {
        canvas { size: (640, 480), background: hex("#10131a"), title: "Pythagoras" }

        let (left, right, apex) = ((0, 0), (150, 0), (54, -72));
        let (coral, sky, gold) = (hex("#e8604f"), hex("#3a94dc"), hex("#ffd166"));
        camera.pos = (75, -30);
        camera.zoom = 2.6;

        let triangle = polygon { points: [left, right, apex], stroke: WHITE, draw: 0, z: 1 };
        tween triangle.draw to 1 over 1.2s;

        meanwhile tween camera { pos: (75, -12), zoom: 1.05 } over 1.6s;
        let squares = [(left, apex, coral, "a²"), (apex, right, sky, "b²"), (right, left, gold, "c²")];
        stagger 400ms for (p, q, colour, name) in squares {
            let outward = (q - p).rotate(-90deg);
            let square = polygon { points: slab(p, q, outward), stroke: colour, draw: 0 };
            tween square.draw to 1 over 1s;
            play write(name, (p + q + outward) / 2, WHITE);
        }

        play pour(left, apex, (apex - left).rotate(-90deg), coral);
        play pour(right, apex, (apex - right).rotate(90deg), sky);

        let claim = text { text: "a² + b² = c²", font_size: 36, pos: (320, 446), fixed: true, draw: 0 };
        tween claim.draw to 1 over 1.2s;
        wait 1.5s;
    }
}

fn main() -> ExitCode {
    story().main()
}

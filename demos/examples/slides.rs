//! A talk on the area of a circle. Give it with `--present`, or try one slide with `--scene Unrolling`.

use anim_core::prelude::*;

const RADIUS: f64 = 130.0;
const MIDDLE: Vec2 = Vec2::new(480.0, 280.0);

properties! { slices: f64 = 8.0, unrolled: f64 = 0.0 }

/// A slice that points to the right, with its tip at the origin.
fn slice(of: f64) -> Vec<Vec2> {
    [Vec2::ZERO].into_iter().chain(arc(RADIUS, -PI / of, PI / of)).collect()
}

/// Gives a pie that follows its `slices`, and goes from a disc to a row as `unrolled` goes to 1.
fn pie(slices: f64, unrolled: f64) -> Script<ShapeRef> {
    script! {
        let pie = group { pos: MIDDLE, slices, unrolled };
        for i in 0..64 {
            let (side, count) = (1 - 2 * (i % 2), 0);
            bind count = 2 * round(pie.slices / 2);
            let piece = polygon { parent: pie, fill: if side > 0 { hex("#f2a541") } else { hex("#4ea5d9") } };
            bind piece.visible = i < count;
            bind piece.points = slice(count);
            bind piece.pos = ((i - (count - 1) / 2) * sin(PI / count), -side * cos(PI / count) / 2) * RADIUS * pie.unrolled;
            bind piece.rotation = lerp((i + 0.5) * TAU / count - PI, side * 90deg, pie.unrolled);
        }
        return pie;
    }
}

fn say(words: &str) -> Command {
    script! {
        let caption = text { text: words, pos: (480, 480), font_size: 28, fill: SILVER, draw: 0 };
        tween caption.draw to 1 over 700ms;
        cue;
        wait 1s;
        tween caption.opacity to 0 over 200ms;
    }
}

fn slide(title: &str, body: Command) -> Command {
    script! {
        scene title {
            add text { text: title, pos: (48, 36), anchor: Anchor::TopLeft, font_size: 40 };
            (scene.x, scene.opacity) = (60, 0);
            together { tween scene { x: 0, opacity: 1 } over 400ms ease Ease::OutCubic; play body; }
            tween scene { x: -60, opacity: 0 } over 400ms ease Ease::InCubic;
        }
    }
}

pub fn story() -> Animation {
    animation! {
        canvas { size: (960, 540), background: hex("#14171f"), title: "The area of a circle" }
        play slide("The area of a circle", script! {
            let disc = circle { pos: MIDDLE, radius: RADIUS, stroke: WHITE, stroke_width: 3, fill: hex("#4ea5d9"), draw: 0 };
            tween disc.draw to 1 over 1s;
            add line { parent: disc, to: (RADIUS, 0), stroke: WHITE, arrow: true };
            add text { parent: disc, text: "r", pos: (RADIUS / 2, -20), font_size: 30 };
            play say("Its rim is 2πr long. How much is inside?");
        });
        play slide("Unrolling", script! {
            let pie = play pie(8, 0);
            play say("Cut it into slices…");
            tween pie.unrolled to 1 over 1.5s;
            play say("…and lay them head to tail. The area stays the same.");
        });
        play slide("Thinner slices", script! {
            let pie = play pie(8, 1);
            let hint = text { pos: (480, 480), font_size: 28, fill: SILVER };
            bind hint.text = format!("{} slices. Turn the wheel for more.", 2 * round(pie.slices / 2));
            let last_turn = time;
            every frame { if mouse.wheel != 0 { (pie.slices, last_turn) = (clamp(pie.slices + 2 * mouse.wheel, 4, 64), time); } }
            wait until pressed(Key::Enter) || time > last_turn + 4s;
        });
        play slide("A rectangle", script! {
            let pie = play pie(8, 1);
            tween pie.slices to 64 over 2s;
            let (corner, width) = (MIDDLE + (-PI, 1) * RADIUS / 2, PI * RADIUS);
            add line { from: corner + (0, 24), to: corner + (width, 24), arrow: Arrow::Both };
            add line { from: corner - (24, 0), to: corner - (24, RADIUS), arrow: Arrow::Both };
            add text { text: "πr", pos: corner + (width / 2, 54), font_size: 30 };
            add text { text: "r", pos: corner - (50, RADIUS / 2), font_size: 30 };
            play say("Half the rim wide, and one radius high:");
            let answer = text { text: "A = πr²", pos: (480, 476), font_size: 56, fill: hex("#f2a541"), scale: 0 };
            tween answer.scale to 1 over 600ms ease Ease::OutBack;
            cue;
            wait 2s;
        });
    }
}

fn main() -> std::process::ExitCode {
    story().main()
}

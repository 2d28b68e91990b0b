//! The four operations on two sets, worked out from their outlines in every frame.

use anim_core::prelude::*;
use std::process::ExitCode;

fn operation(index: f64, a: Outline, b: Outline) -> Outline {
    match index as u8 {
        0 => a.union(b),
        1 => a.intersection(b),
        2 => a.difference(b),
        _ => a.xor(b),
    }
}

pub fn story() -> Animation {
    animation! {
        canvas { size: (960, 540), background: hex("#fbf7ef"), title: "Venn", color_space: ColorSpace::Oklab }
        let (pink, blue, ink) = (hex("#ff8fab"), hex("#7cc6fe"), hex("#2b2d42"));

        let a = circle { radius: 125, pos: (410, 180), fill: pink };
        let b = polygon { points: star(7, 140, 92), pos: (550, 180), fill: blue, blend: Blend::Multiply };
        bind a.x = 425 - 75 * sin(time * TAU / 8);
        bind b.x = 535 + 75 * sin(time * TAU / 8);
        bind b.rotation = time * TAU / 7 / 4;
        let ants = path { stroke: ink, stroke_width: 4, dash: [0, 10], cap: Cap::Round };
        bind ants.outline = a.placed_outline().intersection(b.placed_outline());
        bind ants.dash_offset = -time * 20;

        let names = ["union", "intersection", "difference", "xor"];
        for index in 0..4 {
            let card = rect {
                size: (210, 170), pos: (135 + 230 * index, 435), corner: 14, fill: WHITE,
                shadow: ink.with_alpha(0.18), shadow_offset: (0, 5), shadow_blur: 8,
            };
            let wheel = Gradient::conic((480, 180), 90deg, [pink, hex("#9b5de5"), blue, hex("#9b5de5"), pink]);
            let result = path {
                pos: card.pos - (480, 180) * 0.38 - (0, 18), scale: 0.38,
                fill: wheel, stroke: ink, stroke_width: 5, join: Join::Round,
            };
            bind result.outline = operation(index, a.placed_outline(), b.placed_outline());
            let label = text { parent: card, y: 62, font_size: 18, fill: ink };
            bind label.text = format!("{}  {:.0}", names[index], result.outline.area() / 1000);
        }
        wait 8s;
    }
}

fn main() -> ExitCode {
    story().main()
}

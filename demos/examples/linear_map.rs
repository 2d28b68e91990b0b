//! What a matrix does to the plane, with a magnifier on the unit square.

use anim_core::prelude::*;
use std::process::ExitCode;

const UNIT: f64 = 70.0;

pub fn story() -> Animation {
    animation! {
        canvas { size: (960, 540), background: hex("#0e1220"), title: "A linear map" }
        let (green, red, gold) = (hex("#6ee7a0"), hex("#ff7a7a"), hex("#ffd166"));
        let m = Matrix::IDENTITY;

        // On paper y points up.
        let paper = group { pos: (400, 310), scale_y: -1 };
        let (still, plane) = (group { parent: paper, stroke: hex("#1d2540") }, group { parent: paper, stroke: hex("#3f7fd0") });
        bind plane.matrix = m;
        for sheet in [still, plane] {
            for i in -16..=16 {
                let width = if i == 0 { 2.5 } else { 1 };
                add line { parent: sheet, from: (i, -16) * UNIT, to: (i, 16) * UNIT, stroke_width: width };
                add line { parent: sheet, from: (-16, i) * UNIT, to: (16, i) * UNIT, stroke_width: width };
            }
        }
        let square = rect { parent: plane, size: (UNIT, UNIT), anchor: Anchor::TopLeft, fill: gold.with_alpha(0.3) };
        add text { parent: plane, text: "R", font_size: 58, pos: (UNIT, UNIT) / 2, scale_y: -1, fill: gold };
        for (basis, color) in [((UNIT, 0), green), ((0, UNIT), red)] {
            let arrow = line { parent: paper, arrow: true, stroke: color, stroke_width: 4, cap: Cap::Round, shadow: color, shadow_blur: 6 };
            bind arrow.to = m * basis;
        }

        let card = rect {
            size: (230, 150), pos: (815, 105), corner: 14, fill: hex("#182038"), fixed: true,
            shadow: BLACK, shadow_offset: (0, 8), shadow_blur: 12,
        };
        add path { parent: card, svg: "M-72 -56 h-10 v76 h10 M72 -56 h10 v76 h-10", stroke_width: 2.5, cap: Cap::Round, join: Join::Round };
        let first = text { parent: card, pos: (-8, -18), anchor: Anchor::Right, align: Align::Right, font_size: 26, fill: green };
        let second = text { parent: card, pos: (66, -18), anchor: Anchor::Right, align: Align::Right, font_size: 26, fill: red };
        let area = text { parent: card, y: 48, font_size: 20, fill: gold };
        bind first.text = format!("{:.1}\n{:.1}", m.a, m.c);
        bind second.text = format!("{:.1}\n{:.1}", m.b, m.d);
        bind area.text = format!("determinant {:.2}", m.determinant());

        let lens = view {
            size: (230, 230), pos: (815, 390), corner: 14, zoom: 1.7, stroke: hex("#55628a"), fixed: true,
            shadow: BLACK, shadow_offset: (0, 8), shadow_blur: 12,
        };
        bind lens.target = square.to_world((UNIT, UNIT) / 2);
        let name = text { pos: (32, 44), anchor: Anchor::Left, font_size: 34, fixed: true, shadow: BLACK, shadow_blur: 5 };

        for (words, goal) in [
            ("A shear keeps areas", Matrix::new(1, 1, 0, 1)),
            ("A turn and a stretch", Matrix::new(1.5, -1, 1, 1.5)),
            ("A mirror turns the plane over", Matrix::new(-1.5, 0.5, 0.5, 1)),
            ("The identity", Matrix::IDENTITY),
        ] {
            name.text = words;
            tween m to goal over 1.6s;
            wait 0.9s;
        }
    }
}

fn main() -> ExitCode {
    story().main()
}

//! A bar chart race from a table in Rust. The teams and their points are made up.

use anim_core::prelude::*;
use std::process::ExitCode;

const SEASON: [(&str, [u32; 7]); 6] = [
    ("Otters", [12, 19, 24, 41, 58, 66, 84]),
    ("Herons", [9, 22, 35, 44, 49, 70, 77]),
    ("Foxes", [15, 18, 31, 33, 52, 61, 92]),
    ("Badgers", [6, 25, 28, 47, 54, 57, 63]),
    ("Lynxes", [4, 10, 33, 38, 61, 74, 80]),
    ("Owls", [10, 14, 20, 29, 36, 64, 71]),
];

fn row_of(team: usize, week: usize) -> usize {
    SEASON.iter().filter(|(_, points)| points[week] > SEASON[team].1[week]).count()
}

pub fn story() -> Animation {
    animation! {
        canvas { size: (640, 380), background: hex("#f6f3ec"), title: "Bar race" }

        let ink = hex("#2b2f3a");
        add text { text: "League points", font_size: 26, pos: (24, 38), anchor: Anchor::Left, fill: ink };
        let clock = text { font_size: 26, pos: (616, 38), anchor: Anchor::Right, fill: GRAY };
        bind clock.text = format!("Week {}", min(floor(time / 1.2s) + 1, 7));

        together for (team, (name, points)) in SEASON.iter().enumerate() {
            let row = group { pos: (110, 96 + row_of(team, 0) * 48) };
            let bar = rect { parent: row, height: 36, corner: 6, anchor: Anchor::Left, fill: hsl(team * 55 + 5, 0.62, 0.58) };
            let total = text { parent: row, font_size: 18, anchor: Anchor::Left, fill: ink };
            add text { parent: row, text: name, font_size: 18, x: -12, anchor: Anchor::Right, fill: ink };
            bind bar.width = bar.value * 5;
            bind total.x = bar.right + 10;
            bind total.text = format!("{:.0}", bar.value);

            for week in 0..points.len() {
                together {
                    tween bar.value to points[week] over 1.2s ease Ease::Linear;
                    { wait 500ms; tween row.y to 96 + row_of(team, week) * 48 over 600ms; }
                }
            }
        }
        wait 1.5s;
    }
}

fn main() -> ExitCode {
    story().main()
}

//! A damped pendulum, and its angle plotted as it swings.

use anim_core::prelude::*;
use std::process::ExitCode;

#[derive(Clone, Copy)]
struct Swing {
    angle: f64,
    speed: f64,
}

impl Swing {
    fn after(mut self, seconds: f64) -> Self {
        let step = seconds / 20.0;
        for _ in 0..20 {
            self.speed -= (14.0 * sin(self.angle) + 0.35 * self.speed) * step;
            self.angle += self.speed * step;
        }
        self
    }
}

pub fn story() -> Animation {
    animation! {
        canvas { size: (720, 320), background: hex("#10131a"), title: "Pendulum" }

        let swing = Swing { angle: 65deg, speed: 0 };
        let (grey, amber) = (hex("#5b657a"), hex("#ffb347"));

        add line { pos: (170, 70), to: (0, 190), stroke: grey, dash: [4, 6], stroke_width: 1 };
        let arm = group { pos: (170, 70) };
        add line { parent: arm, to: (0, 150), stroke: WHITE };
        add circle { parent: arm, radius: 5, fill: WHITE };
        add circle { parent: arm, y: 150, radius: 19, fill: Gradient::radial((-6, -6), 26, [WHITE, amber, CHOCOLATE]) };
        bind arm.rotation = -swing.angle;

        let chart = group { pos: (360, 170) };
        add line { parent: chart, to: (335, 0), stroke: grey, arrow: true };
        add line { parent: chart, from: (0, 115), to: (0, -120), stroke: grey, arrow: true };
        add text { parent: chart, text: "time", font_size: 15, pos: (318, 22), fill: grey };
        let reading = text { parent: chart, font_size: 18, pos: (14, -122), anchor: Anchor::Left };
        let curve = path { parent: chart, stroke: amber };
        let pen = circle { parent: chart, radius: 4, fill: WHITE };
        bind reading.text = format!("θ = {:+.0}°", swing.angle / 1deg);
        bind pen.pos = (time * 31, swing.angle * -85);

        curve.points = [pen.pos];
        every frame {
            swing = swing.after(dt);
            curve.points.push(pen.pos);
        }
        wait 10s;
    }
}

fn main() -> ExitCode {
    story().main()
}

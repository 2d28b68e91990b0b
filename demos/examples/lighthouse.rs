//! Night falls on an SVG file. It needs `--features svg`.

use anim_core::prelude::*;
use std::process::ExitCode;

pub fn story() -> Animation {
    animation! {
        canvas { size: (960, 540), title: "Lighthouse", color_space: ColorSpace::Oklab }
        let picture = svg { source: include_bytes!("lighthouse.svg"), width: 960, pos: canvas.center };
        let (sky, sun, lamp) = (picture.part("sky"), picture.part("sun"), picture.part("lamp"));
        let (boat, gull, waves) = (picture.part("boat"), picture.part("gull"), picture.part("waves"));

        sun.shadow = hex("#ffd27a");
        sun.shadow_blur = 9;
        bind boat.rotation = 5deg * sin(time * 2.2);
        bind gull.scale_y = 0.3 + 0.9 * cos(time * 7);
        let calm = waves.x;
        bind waves.x = calm + 4 * sin(time * 1.3);
        meanwhile tween boat.x to boat.x - 85 over 10s ease Ease::Linear;

        // They are drawn just above the sky, and fade out toward the horizon.
        let haze = rect { parent: sky, size: (320, 126), visible: false, fill: Gradient::linear((0, -20), (0, 63), [BLACK, TRANSPARENT]) };
        let stars = group { parent: sky, mask: haze, opacity: 0, fill: WHITE };
        repeat 130 {
            add circle { parent: stars, radius: random(0.15, 0.55), pos: (random(-160, 160), random(-63, 63)) };
        }
        let night = rect { size: canvas.size, pos: canvas.center, fill: WHITE, blend: Blend::Multiply };
        together {
            tween sun { y: sun.y + 54, fill: hex("#ff7847") } over 3.5s ease Ease::InSine;
            tween gull.pos to gull.pos + (160, -40) over 4s ease Ease::InSine;
            tween sky.fill to Gradient::linear((0, -63), (0, 63), [hex("#090d2b"), hex("#1c2560"), hex("#5a4488")]) over 4s;
            tween night.fill to hex("#a9b0e0") over 4s;
            { wait 2s; tween stars.opacity to 1 over 2s; }
        }

        let light = group { pos: lamp.world_pos, opacity: 0, blend: Blend::Add };
        let beam = polygon {
            parent: light, points: [(0, -9), (900, -120), (900, 120), (0, 9)], blur: 7,
            fill: Gradient::linear((0, 0), (900, 0), [hex("#ffe9a8d0"), hex("#ffe9a850"), TRANSPARENT]).with_stops([0, 0.3, 1]),
        };
        let flare = circle { parent: light, radius: 26, fill: hex("#ffdf8e"), blur: 18 };
        bind beam.scale_x = cos((time - 4) * TAU / 6);
        bind flare.scale = 2.4 - 1.6 * abs(beam.scale_x);
        lamp.fill = hex("#fff6cf");
        tween light.opacity to 1 over 500ms;
        wait 5.5s;
    }
}

fn main() -> ExitCode {
    story().main()
}

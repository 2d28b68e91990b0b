//! Every kind and every property.

use anim_core::prelude::*;

pub fn defaults() -> Animation {
    animation! {
        canvas { size: (200, 120), background: BLACK }
        let c = circle { pos: (20, 20) };
        let e = ellipse { pos: (60, 20) };
        let r = rect { pos: (110, 20) };
        let t = text { text: "Aя", pos: (160, 20) };
        let i = image { source: include_bytes!("../files/walk.png"), pos: (30, 80) };
        let g = grid { cells: Cells::from_art("#.\n.#"), pos: (70, 80) };
        let l = line { from: (90, 60), to: (110, 100) };
        let p = polygon { points: regular_polygon(3, 15), pos: (135, 80) };
        let a = path { points: arc(15, 0, PI), pos: (175, 80) };
        let all = group {};
        let eye = camera;
    }
}

pub fn styled() -> Animation {
    animation! {
        canvas { size: (360, 240), background: hex("#f6f3ec"), fps: 30, title: "Styled", seed: 3 }
        let all = group { pos: (180, 120), rotation: 5deg, scale: 0.9, opacity: 0.8 };
        let c = circle {
            parent: all, x: -150, y: -80, radius: 25, z: 2, value: 7, mass: 3, restitution: 0.5,
            fill: Gradient::radial((0, 0), 25, [WHITE, GOLD, RED]), stroke: NAVY, stroke_width: 3,
        };
        let e = ellipse { parent: all, pos: (-120, -80), width: 70, height: 30, stroke: TEAL, dash: [6, 3] };
        let r = rect {
            parent: all, pos: (-60, -100), size: (70, 40), corner: 9, anchor: Anchor::TopLeft,
            fill: Gradient::linear((0, 0), (70, 0), [BLUE, LIME.with_alpha(0.5)]),
        };
        let t = text { text: "Wrapped words, to the right", font_size: 14, wrap: 90, align: Align::Right, pos: (300, 40) };
        add text { text: "Bonjour", font: include_bytes!("../files/fonts/serif.ttf"), pos: (290, 100), fill: MAROON };
        add text { text: "left\naligned", align: Align::Left, font_size: 12, pos: (4, 236), anchor: Anchor::BottomLeft, fixed: true };
        let i = image { source: include_bytes!("../files/walk.png"), sheet: (4, 2), frame: 5, smooth: false, width: 40, pos: (40, 110) };
        add image { source: include_bytes!("../files/photo.jpg"), size: (48, 32), pos: (100, 110), rotation: 20deg };
        let g = grid { cells: Cells::from_art("012\n903"), cell_size: 12, gap: 2, palette: [SILVER, RED, BLUE], pos: (170, 110) };
        let l = line { from: (20, 150), to: (100, 170), arrow: Arrow::Both, stroke: PURPLE };
        add line { from: (20, 180), to: (100, 195), arrow: Arrow::Start };
        let p = polygon { points: star(5, 28, 12), pos: (145, 180), fill: ORANGE, stroke: BROWN, draw: 0.6 };
        let s = path { svg: "M0 0 C10 -40 40 -40 50 0 Q60 20 70 0 H85", pos: (185, 180), arrow: true };
        add path { points: plot(|x| sin(x), 0, TAU, (10, 12)), pos: (280, 200), stroke: CRIMSON };
        let hidden = rect { size: (300, 200), pos: canvas.center, visible: false, velocity: (1, 2), acceleration: (3, 4) };
        for (n, anchor) in [Anchor::Top, Anchor::TopRight, Anchor::Left, Anchor::Center, Anchor::Right, Anchor::Bottom, Anchor::BottomRight].iter().enumerate() {
            add rect { size: (10, 10), pos: (110 + n * 24, 225), anchor };
        }
        let read = [r.left, r.right, r.top, r.bottom, t.width, g.size.y, i.height, all.len()];
        let tests = [c.on_canvas, all.is_empty(), p.contains((145, 180)), p.contains((170, 205)), c.parent == all];
        let along = [s.point_at(0.3), r.point_at(0.5), c.point_at(0.25)];

        wait 100ms;
        bind i.frame = time * 10;
        g.cells[0, 0] = 2;
        t.text = "Other words that wrap too";
        c.z = -1;
        together {
            tween c { radius: 30, stroke_width: 6, value: 0 } over 400ms;
            tween e.size to (80, 50) over 400ms;
            tween r { corner: 20, scale: 1.2, opacity: 0.5 } over 400ms;
            tween t { font_size: 16, wrap: 110 } over 400ms;
            tween g { cell_size: 16, gap: 1 } over 400ms;
            tween l { from: (20, 160), to: (100, 150) } over 400ms;
            tween p.draw to 1 over 400ms;
            tween camera { pos: (182, 118), zoom: 0.95, rotation: -2deg } over 400ms;
        }
    }
}

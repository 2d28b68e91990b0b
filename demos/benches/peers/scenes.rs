//! Our side of each comparison: ordinary programs. Each keeps its shapes in a group called `all`.

use anim_core::prelude::*;

fn colour(index: f64, hue: f64) -> Color {
    hsl(hue, 0.8, 0.6).with_alpha(if index % 2.0 == 0.0 { 1.0 } else { 0.5 })
}

pub fn circles() -> Animation {
    animation! {
        canvas { size: (1280, 720), background: BLACK }
        let all = group {};
        for i in 0..10_000 {
            add circle { parent: all, radius: random(2, 12), pos: random_point(), fill: colour(i, random(0, 360)), velocity: (30, 0).rotate(i) };
        }
        move all;
    }
}

pub fn rects() -> Animation {
    animation! {
        canvas { size: (1280, 720), background: BLACK }
        let all = group {};
        for i in 0..10_000 {
            let size = (random(4, 24), random(4, 24));
            add rect { parent: all, size, pos: random_point(), fill: colour(i, random(0, 360)), velocity: (30, 0).rotate(i) };
        }
        move all;
    }
}

pub fn stars() -> Animation {
    animation! {
        canvas { size: (1280, 720), background: BLACK }
        let all = group {};
        for i in 0..1000 {
            let (radius, spin) = (random(10, 40), random(-3, 3));
            let points = star(5, radius, radius * 0.45);
            let spiky = polygon { parent: all, points, pos: random_point(), fill: hsl(i, 0.8, 0.6), stroke: WHITE, velocity: (30, 0).rotate(i) };
            bind spiky.rotation = time * spin;
        }
        move all;
    }
}

/// Each has 257 points across the canvas.
pub fn curves() -> Animation {
    animation! {
        canvas { size: (1280, 720), background: BLACK }
        let all = group {};
        for i in 0..200 {
            let (waves, height) = (random(0.5, 3), random(10, 80));
            let curve = path { parent: all, y: random(40, 680), stroke: hsl(i * 7, 0.8, 0.6) };
            bind curve.points = plot(|x| sin(waves * x + i - 3 * time), 0, 12.8, (100, height));
        }
        wait forever;
    }
}

pub fn glyphs() -> Animation {
    let letters: Vec<String> = ('a'..='z').chain('A'..='Z').map(String::from).collect();
    animation! {
        canvas { size: (1280, 720), background: BLACK }
        let all = group {};
        for i in 0..5000 {
            add text {
                parent: all, text: letters[i % 52], font_size: 14 + i % 5 * 4, anchor: Anchor::BaselineLeft,
                pos: random_point(), fill: hsl(i, 0.8, 0.6), velocity: (30, 0).rotate(i),
            };
        }
        move all;
    }
}

pub const SPRITE_SIDE: usize = 32;

/// A chequered ball with a soft edge.
pub fn sprite_texel(x: usize, y: usize) -> Color {
    let middle = (SPRITE_SIDE - 1) as f64 / 2.0;
    let distance = Vec2::new(x as f64 - middle, y as f64 - middle).length();
    let lightness = if (x / 8 + y / 8).is_multiple_of(2) { 0.7 } else { 0.4 };
    hsl(8.0 * x as f64, 0.8, lightness).with_alpha(((middle - distance) / 2.0).clamp(0.0, 1.0))
}

pub fn sprites() -> Animation {
    let ball = Pixels::from_fn(SPRITE_SIDE, SPRITE_SIDE, sprite_texel);
    animation! {
        canvas { size: (1280, 720), background: BLACK }
        let all = group {};
        for i in 0..5000 {
            let (start, spin) = (random(0, TAU), random(-3, 3));
            let sprite = image { parent: all, source: ball, pos: random_point(), velocity: (30, 0).rotate(i) };
            bind sprite.rotation = start + time * spin;
        }
        move all;
    }
}

/// Half are cards and half are stars.
pub fn shadows() -> Animation {
    animation! {
        canvas { size: (1920, 1080), background: WHITE }
        let all = group {};
        for i in 0..25 {
            add rect { parent: all, size: (random(120, 300), random(80, 200)), corner: 16 };
            add polygon { parent: all, points: star(5, 70 + 2 * i, 35 + i) };
        }
        for shape in all {
            shape.pos = random_point();
            shape.velocity = (60, 0).rotate(random(0, TAU));
            shape.fill = hsl(random(0, 360), 0.8, 0.6);
            shape.shadow = BLACK.with_alpha(0.5);
            shape.shadow_offset = (10, 14);
            shape.shadow_blur = 12;
        }
        move all;
    }
}

pub fn bricks() -> Animation {
    animation! {
        canvas { size: (1920, 1080), background: BLACK }
        let all = group {};
        for i in 0..60 {
            add rect { parent: all, size: (170, 50), pos: (150 + i % 10 * 180, 100 + floor(i / 10) * 60), fill: hsl(i * 6, 0.8, 0.6) };
        }
        let paddle = rect { parent: all, size: (240, 24), y: 1000 };
        let ball = circle { parent: all, radius: 14, pos: (960, 900), velocity: (420, -780) };
        bind paddle.x = ball.x;
        on ball hits [all, edge] { bounce ball; }
        move ball;
    }
}

pub fn balls() -> Animation {
    animation! {
        canvas { size: (1280, 720) }
        let all = group {};
        for i in 0..10_000 {
            let (pos, radius) = ((5 + i % 134 * 9.5, 5 + floor(i / 134) * 9.5), random(2, 4));
            add circle { parent: all, radius, pos, mass: radius * radius, velocity: (100, 0).rotate(random(0, TAU)) };
        }
        on a in all hits b in all { bounce a, b; }
        on ball in all hits edge { bounce ball; }
        move all;
    }
}

pub fn breakout() -> Animation {
    animation! {
        canvas { size: (640, 480), background: hex("#10131a"), fps: 50 }
        let bricks = group {};
        for row in 0..4 {
            for col in 0..8 {
                add rect { parent: bricks, size: (70, 22), pos: (58 + col * 75, 80 + row * 27), fill: hsl(row * 40, 0.8, 0.6) };
            }
        }
        let ball = circle { radius: 9, pos: (320, 440), fill: WHITE, velocity: (280, -520) };
        on ball hits brick in bricks { bounce ball; remove brick; }
        on ball hits edge { bounce ball; }
        move ball;
    }
}

pub fn live_graph() -> Animation {
    animation! {
        canvas { size: (1920, 1080) }
        let ax = axes { x_range: (0, 10), y_range: (-2, 2), size: (1620, 810), pos: canvas.center };
        for (k, color) in [(1.0, RED), (2.0, GREEN), (3.0, BLUE)] {
            let wave = path { parent: ax, stroke: color, stroke_width: 5 };
            bind wave.outline = ax.plot(|x| sin(k * x - time));
        }
        wait forever;
    }
}

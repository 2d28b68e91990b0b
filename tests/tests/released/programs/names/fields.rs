//! Fields with the names of later properties.

use anim_core::prelude::*;

#[derive(Clone, Default)]
struct Numbers {
    hollow: f64, collides: f64, world_pos: f64, hovered: f64, wheel: f64, screen_pos: f64,
    scale_x: f64, scale_y: f64, matrix: f64, cap: f64, join: f64, dash_offset: f64, fill_rule: f64,
    draw_from: f64, color_space: f64, clip: f64, mask: f64, blur: f64, shadow: f64,
    shadow_offset: f64, shadow_blur: f64, blend: f64, tint: f64, snap: f64, outline: f64,
    target: f64, font_weight: f64, italic: f64, line_height: f64, letter_spacing: f64, tabular: f64,
    tex: f64, language: f64, line_numbers: f64, focus: f64, layout: f64, padding: f64,
    align_items: f64, reflow: f64, x_range: f64, y_range: f64, x_title: f64, x_step: f64,
    x_log: f64, x_labels: f64, y_title: f64, y_step: f64, y_log: f64, y_labels: f64,
    grid_lines: f64, tip: f64, bend: f64, around: f64, grounded: f64, on_wall: f64, on_ceiling: f64,
    crushed: f64, max_slope: f64, step_height: f64, one_way: f64, damping: f64, gravity: f64,
    solid: f64, cell: f64, spin: f64, friction: f64, asleep: f64, looped: f64, volume: f64,
    pan: f64, pitch: f64, duration: f64, elapsed: f64, ended: f64, loudness: f64, background: f64,
}

/// With other types than the properties have.
#[derive(Clone, Default)]
struct Others {
    friction: String, hovered: u8, layout: Vec2, volume: Vec<i32>, blur: bool, target: Option<ShapeRef>,
    outline: Numbers,
}

pub fn story() -> Animation {
    animation! {
        let own = Numbers {
            hollow: 1, collides: 2, world_pos: 3, hovered: 4, wheel: 5, screen_pos: 6, scale_x: 7,
            scale_y: 8, matrix: 9, cap: 10, join: 11, dash_offset: 12, fill_rule: 13, draw_from: 14,
            color_space: 15, clip: 16, mask: 17, blur: 18, shadow: 19, shadow_offset: 20,
            shadow_blur: 21, blend: 22, tint: 23, snap: 24, outline: 25, target: 26,
            font_weight: 27, italic: 28, line_height: 29, letter_spacing: 30, tabular: 31, tex: 32,
            language: 33, line_numbers: 34, focus: 35, layout: 36, padding: 37, align_items: 38,
            reflow: 39, x_range: 40, y_range: 41, x_title: 42, x_step: 43, x_log: 44, x_labels: 45,
            y_title: 46, y_step: 47, y_log: 48, y_labels: 49, grid_lines: 50, tip: 51, bend: 52,
            around: 53, grounded: 54, on_wall: 55, on_ceiling: 56, crushed: 57, max_slope: 58,
            step_height: 59, one_way: 60, damping: 61, gravity: 62, solid: 63, cell: 64, spin: 65,
            friction: 66, asleep: 67, looped: 68, volume: 69, pan: 70, pitch: 71, duration: 72,
            elapsed: 73, ended: 74, loudness: 75, background: 76,
        };
        own.hollow += 0.5; own.collides += 0.5; own.world_pos += 0.5; own.hovered += 0.5;
        own.wheel += 0.5; own.screen_pos += 0.5; own.scale_x += 0.5; own.scale_y += 0.5;
        own.matrix += 0.5; own.cap += 0.5; own.join += 0.5; own.dash_offset += 0.5;
        own.fill_rule += 0.5; own.draw_from += 0.5; own.color_space += 0.5; own.clip += 0.5;
        own.mask += 0.5; own.blur += 0.5; own.shadow += 0.5; own.shadow_offset += 0.5;
        own.shadow_blur += 0.5; own.blend += 0.5; own.tint += 0.5; own.snap += 0.5;
        own.outline += 0.5; own.target += 0.5; own.font_weight += 0.5; own.italic += 0.5;
        own.line_height += 0.5; own.letter_spacing += 0.5; own.tabular += 0.5; own.tex += 0.5;
        own.language += 0.5; own.line_numbers += 0.5; own.focus += 0.5; own.layout += 0.5;
        own.padding += 0.5; own.align_items += 0.5; own.reflow += 0.5; own.x_range += 0.5;
        own.y_range += 0.5; own.x_title += 0.5; own.x_step += 0.5; own.x_log += 0.5;
        own.x_labels += 0.5; own.y_title += 0.5; own.y_step += 0.5; own.y_log += 0.5;
        own.y_labels += 0.5; own.grid_lines += 0.5; own.tip += 0.5; own.bend += 0.5;
        own.around += 0.5; own.grounded += 0.5; own.on_wall += 0.5; own.on_ceiling += 0.5;
        own.crushed += 0.5; own.max_slope += 0.5; own.step_height += 0.5; own.one_way += 0.5;
        own.damping += 0.5; own.gravity += 0.5; own.solid += 0.5; own.cell += 0.5; own.spin += 0.5;
        own.friction += 0.5; own.asleep += 0.5; own.looped += 0.5; own.volume += 0.5;
        own.pan += 0.5; own.pitch += 0.5; own.duration += 0.5; own.elapsed += 0.5; own.ended += 0.5;
        own.loudness += 0.5; own.background += 0.5;
        let other = Others { friction: "high", hovered: 2, layout: (3, 4), ..Others::default() };
        let dot = circle { pos: other.layout };
        other.friction.push_str("er");
        other.volume.push(other.hovered + 1);
        other.blur = !other.blur;
        other.target = Some(dot);
        let all = [own, own];
        all[1].spin *= 2;
        bind dot.radius = own.friction;
        together {
            tween own.friction to 10 over 200ms;
            tween other.layout to (30, 40) over 200ms;
            tween other.outline.pitch to 8 over 200ms;
            tween all[0].volume to 0 over 200ms;
        }
        let Numbers { gravity, ended, .. } = own;
        let read = [
            own.hollow, own.collides, own.world_pos, own.hovered, own.wheel, own.screen_pos,
            own.scale_x, own.scale_y, own.matrix, own.cap, own.join, own.dash_offset, own.fill_rule,
            own.draw_from, own.color_space, own.clip, own.mask, own.blur, own.shadow,
            own.shadow_offset, own.shadow_blur, own.blend, own.tint, own.snap, own.outline,
            own.target, own.font_weight, own.italic, own.line_height, own.letter_spacing,
            own.tabular, own.tex, own.language, own.line_numbers, own.focus, own.layout,
            own.padding, own.align_items, own.reflow, own.x_range, own.y_range, own.x_title,
            own.x_step, own.x_log, own.x_labels, own.y_title, own.y_step, own.y_log, own.y_labels,
            own.grid_lines, own.tip, own.bend, own.around, own.grounded, own.on_wall,
            own.on_ceiling, own.crushed, own.max_slope, own.step_height, own.one_way, own.damping,
            own.gravity, own.solid, own.cell, own.spin, own.friction, own.asleep, own.looped,
            own.volume, own.pan, own.pitch, own.duration, own.elapsed, own.ended, own.loudness,
            own.background,
        ];
        let others = format!(
            "{} {} {} {:?} {} {}",
            other.friction, other.hovered, other.layout.x, other.volume, other.blur, other.target.is_some(),
        );
        let nested = [other.outline.pitch, all[0].volume, all[1].spin, all.iter().map(|one| one.damping).sum()];
    }
}

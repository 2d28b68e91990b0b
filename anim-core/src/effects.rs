//! Ready-made ways to bring a shape in, take it out and draw the eye to it. They are written in the
//! language, so copy one to change it.
//!
//! Each takes any shape, part or group, and last the seconds that it lasts.
//!
//! ```
//! use anim_core::effects;
//! use anim_core::prelude::*;
//! let story = animation! {
//!     let title = text { text: "Hello", font_size: 64, pos: canvas.center };
//!     play effects::write(title, 1s);
//!     play effects::circle_around(title.part("ell"), 1s);
//! };
//! ```
//!
//! Those that bring a shape in also add it if it is removed, and show it if it is hidden or has an
//! `opacity` of 0. Those that draw the eye leave all as it was, also when they are cut off.

use crate::Kind;
use crate::language::for_the_caller;
use crate::prelude::*;

/// It stands out on white and on black.
const AMBER: Color = Color { r: 245, g: 166, b: 35, a: 255 };
const IN_FRONT: f64 = 1e9;

properties! { opacity_before_fade: f64 = 1.0, is_in_fade: bool = false }

/// The opacity that it has when no fade is under way or was cut off, and when it is not faded out.
fn full_opacity(shape: ShapeRef) -> Script<f64> {
    script! { return if shape.is_in_fade || shape.opacity <= 0 { shape.opacity_before_fade } else { shape.opacity }; }
}

fn shown(shape: ShapeRef) -> Command {
    let opacity = full_opacity(shape.clone());
    script! {
        add shape;
        shape.visible = true;
        let full = play opacity;
        if shape.opacity != full { shape.opacity = full; }
        shape.is_in_fade = false;
        if shape.draw <= 0 { shape.draw = 1; }
    }
}

fn fade(shape: ShapeRef, is_in: bool, seconds: f64) -> Command {
    let opacity = full_opacity(shape.clone());
    script! {
        shape.opacity_before_fade = play opacity;
        shape.is_in_fade = true;
        let goal = if is_in { shape.opacity_before_fade } else { 0 };
        if is_in { shape.opacity = 0; }
        tween shape.opacity to goal over seconds ease Ease::InOutSine;
        // Another fade may have taken over.
        if shape.opacity == goal { shape.is_in_fade = false; }
    }
}

/// Its line is as wide on the screen at any zoom, and it hugs a long word as well as a dot.
fn ring_round(shape: ShapeRef, room: f64) -> Script<ShapeRef> {
    script! {
        return rect { around: shape, padding: room, corner: 1e9, parent: None, fixed: true, z: IN_FRONT, collides: false,
            stroke: AMBER, stroke_width: max(3, canvas.size.y / 200), cap: Cap::Round };
    }
}

/// Brings a shape in as a pen would: along its outline, and letter by letter.
#[track_caller]
pub fn write(shape: ShapeRef, seconds: f64) -> Command {
    for_the_caller(|| {
        let show = shown(shape.clone());
        script! {
            play show;
            shape.draw = 0;
            tween shape.draw to 1 over seconds ease Ease::InOutSine;
        }
    })
}

/// Brings a shape in, from clear to its `opacity`, or to the one that it had before it was faded.
#[track_caller]
pub fn fade_in(shape: ShapeRef, seconds: f64) -> Command {
    for_the_caller(|| {
        let (show, fade) = (shown(shape.clone()), fade(shape, true, seconds));
        script! { play show; play fade; }
    })
}

/// Takes a shape's `opacity` to 0. It stays on the canvas, and keeps its room in a layout.
#[track_caller]
pub fn fade_out(shape: ShapeRef, seconds: f64) -> Command {
    for_the_caller(|| fade(shape, false, seconds))
}

/// Brings a shape in from a point in the middle of its box.
#[track_caller]
pub fn grow(shape: ShapeRef, seconds: f64) -> Command {
    for_the_caller(|| {
        let show = shown(shape.clone());
        script! {
            play show;
            if shape.scale == 0 { shape.scale = 1; }
            shape.swell = 0;
            tween shape.swell to 1 over seconds ease Ease::OutCubic;
        }
    })
}

/// Brings a shape's letters in one at a time, and draws any other shape in it in its turn. Cut off, it shows the rest at once.
#[track_caller]
pub fn type_on(shape: ShapeRef, seconds: f64) -> Command {
    for_the_caller(|| {
        let show = shown(shape.clone());
        script! {
            play show;
            let pieces: Vec<ShapeRef> = [];
            let unvisited = [shape];
            while let Some(next) = unvisited.pop() {
                if matches!(next.kind, Kind::Text | Kind::Math | Kind::Code | Kind::Part) {
                    pieces.extend(next.letters());
                } else if next.visible {
                    if !matches!(next.kind, Kind::Group | Kind::Svg) { pieces.push(next); }
                    unvisited.extend(next.iter().rev());
                }
            }
            together {
                wait seconds;
                together for i in 0..pieces.len() {
                    let (piece, turn) = (pieces[i], seconds / pieces.len());
                    if piece.kind == Kind::Part {
                        temporary piece.visible;
                        piece.visible = false;
                        wait turn * (i + 0.5);
                    } else {
                        let (full, drawn) = (piece.draw, 0);
                        temporary piece.draw;
                        bind piece.draw = full * clamp(drawn - i, 0, 1);
                        tween drawn to pieces.len() over seconds ease Ease::Linear;
                    }
                }
            }
        }
    })
}

/// Draws the eye to a shape: it swells by a fifth, and goes back.
#[track_caller]
pub fn pulse(shape: ShapeRef, seconds: f64) -> Command {
    for_the_caller(|| {
        script! {
            let phase = 0;
            temporary shape.swell;
            bind shape.swell = 1.1 - 0.1 * cos(phase);
            tween phase to TAU over seconds ease Ease::Linear;
        }
    })
}

/// Draws the eye to a shape: it shakes from side to side. The camera can be shaken too.
#[track_caller]
pub fn shake(shape: ShapeRef, seconds: f64) -> Command {
    for_the_caller(|| {
        script! {
            let (t, swings) = (-0.5, max(2, 6 * seconds));
            temporary shape.offset.x;
            bind shape.offset.x = canvas.size.y / 60 * cos(PI * t) * cos(TAU * swings * t);
            tween t to 0.5 over seconds ease Ease::Linear;
        }
    })
}

/// Draws the eye to a shape: a pen goes round it, and the line follows the pen out.
#[track_caller]
pub fn circle_around(shape: ShapeRef, seconds: f64) -> Command {
    for_the_caller(|| {
        let around = ring_round(shape, 14.0);
        script! {
            let ring = play around;
            ring.draw = 0;
            temporary ring;
            together {
                tween ring.draw to 1 over seconds * 0.45;
                { wait seconds * 0.6; tween ring.draw_from to 1 over seconds * 0.4; }
            } for seconds;
        }
    })
}

/// Draws the eye to a shape: rays fly out from it.
#[track_caller]
pub fn flash(shape: ShapeRef, seconds: f64) -> Command {
    for_the_caller(|| {
        let around = ring_round(shape, 10.0);
        script! {
            let (ring, t) = (play around, 0);
            let rays = group { parent: None, fixed: true, z: IN_FRONT, collides: false, stroke: AMBER };
            temporary ring;
            temporary rays;
            ring.visible = false;
            for i in 0..12 {
                let ray = line { parent: rays, to: (0, -canvas.size.y / 18), stroke_width: ring.stroke_width, cap: Cap::Round };
                bind ray.pos = ring.point_at(i / 12);
                bind ray.rotation = ring.angle_at(i / 12);
            }
            bind rays.draw = 1 - pow(1 - t, 3);
            bind rays.draw_from = pow(t, 2);
            tween t to 1 over seconds ease Ease::Linear;
        }
    })
}

/// Takes a shape's `pos` along the outline of another, from start to end, wherever either is. The camera can follow too.
#[track_caller]
pub fn follow(shape: ShapeRef, path: ShapeRef, seconds: f64) -> Command {
    for_the_caller(|| {
        script! {
            let t = 0;
            if shape != camera && path.kind != Kind::Group && shape.parent == path.parent {
                // Their group may be placed by where its members are, so the world is left out of it.
                bind shape.pos = path.point_at(t);
            } else {
                bind shape.world_pos = path.to_world(path.outline.point_at(t));
            }
            tween t to 1 over seconds ease Ease::InOutSine;
            unbind shape.pos;
        }
    })
}

/// Draws a line in a shape's colour wherever its `pos` goes meanwhile, and gives that `path`, which stays.
#[track_caller]
pub fn trail(shape: ShapeRef, seconds: f64) -> Script<ShapeRef> {
    for_the_caller(|| {
        script! {
            let trace = path { collides: false, cap: Cap::Round, join: Join::Round };
            for paint in [shape.stroke, shape.fill] {
                if paint.color().a > 0 { trace.stroke = paint.color(); }
            }
            trace.points = [trace.to_local(shape.world_pos)];
            every frame { trace.points.push(trace.to_local(shape.world_pos)); }
            wait seconds;
            trace.points.push(trace.to_local(shape.world_pos));
            return trace;
        }
    })
}

/// Moves the camera until a shape fills most of the picture. A `scene` puts the camera back when it ends.
#[track_caller]
pub fn zoom_to(shape: ShapeRef, seconds: f64) -> Command {
    for_the_caller(|| {
        script! {
            let frame = rect { around: shape, padding: 0, parent: None, visible: false, collides: false };
            let (middle, size) = (frame.pos, frame.size);
            remove frame;
            let (along, across) = (abs(cos(camera.rotation)), abs(sin(camera.rotation)));
            let seen = (size.x * along + size.y * across, size.x * across + size.y * along);
            let goal = 1.25 * max(seen.x / canvas.size.x, seen.y / canvas.size.y);
            // With the breadth of the view going evenly, and not the zoom, all heads straight for its new place.
            let breadth = 1 / camera.zoom;
            bind camera.zoom = 1 / breadth;
            together {
                tween breadth to if goal > 0 { goal } else { breadth } over seconds;
                tween camera.pos to middle over seconds;
            }
            unbind camera.zoom;
        }
    })
}

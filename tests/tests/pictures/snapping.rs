use anim_core::Frame;
use anim_core::prelude::*;
use anim_core::testing::TestRun;

use crate::kit::{assert_exports, frame_at, inked_area};

fn at_scale(story: &Animation, scale: f64) -> Frame {
    Renderer::new().scale(scale).draw(TestRun::new(story).scene()).clone()
}

fn colors(frame: &Frame) -> usize {
    std::collections::HashSet::<_>::from_iter(frame.pixels()).len()
}

/// They are translucent, so that an overlap shows as a gap does.
fn tiles(kind: u8, zoom: f64, turn: f64, snaps: [bool; 3]) -> Animation {
    animation! {
        canvas { size: (96, 64) }
        let map = group { pos: (-152, -152) };
        if snaps[0] { camera.snap = true; }
        if snaps[1] { map.snap = true; }
        let ink = rgba(0, 100, 0, 0.6);
        let sheet = Pixels::from_fn(12, 4, |x, _y| if floor(x / 4) == 1 { ink } else { RED });
        for col in 0..26 { for row in 0..52 {
            let at = (col * 16, row * 8);
            let tile = if kind == 0 {
                rect { size: (16, 8), pos: at, fill: ink }
            } else if kind == 1 {
                image { source: sheet, sheet: (3, 1), frame: 1, size: (16, 8), pos: at }
            } else {
                polygon { points: [(0, -8), (8, 0), (0, 8), (-8, 0)], pos: at + (row % 2 * 8, 0), fill: ink }
            };
            tile.parent = map;
            if snaps[2] { tile.snap = true; }
        } }
        camera.pos += (0.5, 0.5);
        camera.zoom = zoom;
        camera.rotation = turn;
    }
}

#[test]
fn snapped_tiles_leave_no_seam_at_any_zoom_scale_or_turn() {
    for kind in 0..3 {
        assert!(colors(&at_scale(&tiles(kind, 1.0, 0.0, [false; 3]), 1.0)) > 1);
        for (which, (zoom, scale, turn)) in [
            (1.0, 1.0, 0.0),
            (0.37, 1.0, 0.0),
            (1.3, 1.5, 0.0),
            (3.0, 0.75, 0.0),
            (1.1, 2.0, 0.3),
            (1.0, 1.0, PI / 2.0),
        ]
        .into_iter()
        .enumerate()
        {
            let snaps = std::array::from_fn(|index| index == which % 3);
            assert_eq!(
                colors(&at_scale(&tiles(kind, zoom, turn, snaps), scale)),
                1,
                "{kind} at {zoom}, {scale}, {turn}"
            );
        }
    }
}

#[test]
fn edges_go_to_the_nearest_pixel_and_strokes_are_whole() {
    let story = animation! {
        canvas { size: (80, 60) }
        camera.snap = true;
        add rect { pos: (10.3, 10.6), size: (10.4, 5.2), anchor: Anchor::TopLeft };
        add rect { pos: (50.2, 20.1), size: (20, 20), stroke: BLACK, stroke_width: 0.7 };
        add rect { pos: (5.5, 40), size: (0.2, 10) };
    };
    let frame = frame_at(&story, 0.0);
    assert_eq!((colors(&frame), inked_area(&frame)), (2, 11.0 * 5.0 + 4.0 * 19.0 + 10.0));
    assert_eq!(
        [(10, 11), (20, 15), (40, 10), (59, 29)].map(|(x, y)| frame.pixel(x, y)),
        [BLACK; 4]
    );
    assert_exports(&story);
}

#[test]
fn a_grid_is_crisp_curves_only_move_and_a_shape_can_opt_out() {
    let cells = animation! { add grid { cells: Cells::from_art("#.#\n.#."), pos: (100.3, 100.7), cell_size: 7.3, snap: true }; };
    assert_eq!(colors(&at_scale(&cells, 1.3)), 2);
    let round = |at: f64, snaps: bool| {
        let story = animation! {
            camera.snap = true;
            add circle { pos: (at, at), snap: snaps };
            add text { pos: (at + 100, at), text: "Hill", snap: snaps };
        };
        frame_at(&story, 0.0)
    };
    assert_eq!(round(50.4, true), round(50.0, false));
    assert_ne!(round(50.4, false), round(50.0, false));
}

#[test]
fn a_sheet_never_bleeds() {
    for (scale, turn, smooth) in
        [(0.13, 0.0, true), (0.6, 0.4, true), (7.3, 0.0, true), (3.1, 1.0, false)]
    {
        let story = animation! {
            canvas { size: (120, 120), background: BLUE }
            let sheet = Pixels::from_fn(48, 48, |x, y| if floor(x / 16) == 1 && floor(y / 16) == 1 { BLACK } else { RED });
            add image { source: sheet, sheet: (3, 3), frame: 4, pos: (60.3, 60.6), scale: scale, scale_y: -0.7, rotation: turn, smooth: smooth };
        };
        let frame = frame_at(&story, 0.0);
        assert!(frame.pixels().iter().all(|pixel| pixel >> 16 == 0) && colors(&frame) > 1);
    }
}

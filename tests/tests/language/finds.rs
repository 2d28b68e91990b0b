//! What random programs and mutated files have found, each in its least form.

use anim_core::prelude::*;
use anim_core::testing::TestRun;
use anim_core::{Frame, prop};
use tests::{assert_at, assert_fails, difference, finished, frame_at};

#[test]
fn a_body_rides_a_tile_map_that_moves() {
    let run = finished(&animation! {
        let map = grid { cells: Cells::from_art(&"1".repeat(60)), solid: [1], x: 320 };
        bind map.top = 400 - 50 * time;
        let things = group { gravity: (0, 900) };
        let thing = rect { parent: things, pos: (320, 389) };
        simulate things against map for 1s;
    });
    assert!((run.shape("thing").property(prop::BOTTOM) - 350.0).abs() < 1.0);
}

#[test]
fn a_body_stays_on_an_obstacle_that_grows() {
    let run = finished(&animation! {
        let floor = rect { height: 20, pos: (320, 410) };
        bind floor.width = 100 + 100 * time;
        let things = group { gravity: (0, 900) };
        let thing = rect { parent: things, pos: (320, 389) };
        simulate things against floor for 1s;
    });
    assert!((run.shape("thing").property(prop::BOTTOM) - 400.0).abs() < 1.0);
}

#[test]
fn a_handler_that_starts_its_own_command_again_gets_a_hundred_rounds() {
    fn go(things: ShapeRef, is_rigid: bool) -> Command {
        script! { if is_rigid { simulate things against edge; } else { move things against edge; } }
    }
    for is_rigid in [false, true] {
        let run = finished(&animation! {
            let (things, hits) = (group { gravity: (0, 900) }, 0);
            let thing = rect { parent: things, pos: (320, 460) };
            on thing hits edge { hits += 1; play go(things, is_rigid); }
            play go(things, is_rigid) for 300ms;
        });
        assert_eq!(run.number("hits"), 100.0);
        assert!((run.shape("thing").property(prop::BOTTOM) - 480.0).abs() < 3.0);
    }
}

#[test]
fn a_joint_takes_no_place_in_a_layout() {
    let run = finished(&animation! {
        let row = group { layout: Layout::Row, gap: 5 };
        let first = rect { parent: row };
        add joint { parent: row, body: first };
        let second = rect { parent: row };
    });
    assert_at(run.shape("second").pos(), (20 + 5 + 10, 10));
}

#[test]
fn a_fill_whose_crossing_is_rounded_out_of_its_box_is_drawn() {
    let data = "M0 0 0 40C999999 2 3 4 0 6S9 9 70 7A1 20 1 010 0m1 5h20v20a5 5 99999 019 9";
    let story = animation! { canvas { size: (100, 100) } add path { svg: data, fill: BLUE }; };
    // Between the two arms of the long curve, and below both.
    let frame = frame_at(&story, 0.0);
    assert_eq!([frame.pixel(90, 30), frame.pixel(90, 90)], [BLUE, WHITE]);
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "only a debug build has the assertion")]
fn a_file_that_fails_an_assertion_of_its_decoder_is_named() {
    let file = br#"<svg xmlns="http://www.w3.org/2000/svg">
        <rect width="2" height="1" stroke="red" stroke-miterlimit="1e308"/>
    </svg>"#;
    let words = format!("from {} bytes: it has a value that its decoder cannot take", file.len());
    assert_fails(&animation! { add svg { source: file }; }, &words);
}

#[test]
fn a_comment_in_a_formula_ends_with_any_line_ending() {
    let shown = |tex: String| -> Frame {
        let story = animation! {
            let sum = math { tex: tex, pos: canvas.center };
            sum.part("y").fill = RED;
        };
        frame_at(&story, 0.0)
    };
    for ending in ["\n", "\r\n", "\r"] {
        assert_eq!(difference(&shown(format!("x % so{ending}+ y")), &shown("x + y".into())), 0);
    }
}

#[test]
fn a_tile_map_follows_a_sheet_whose_first_tile_stays_the_same() {
    let colors = [RED, GREEN, BLUE, GOLD, BLACK, TEAL];
    let tiles = Pixels::from_fn(6, 1, |x, _| colors[x]);
    let mut run = TestRun::new(&animation! {
        let map = grid { cells: Cells::from_art("4"), source: tiles, sheet: (4, 1), cell_size: 20, pos: (10, 10) };
        wait 100ms;
        map.sheet = (6, 1);
    });
    // Of four tiles in six pixels, the fourth starts at ⌊3 × 6 / 4⌋.
    assert_eq!(run.draw().pixel(10, 10), BLACK);
    assert_eq!(run.run_to_end().draw().pixel(10, 10), GOLD);
}

#[test]
fn a_simulation_goes_on_after_all_that_moved_have_been_removed() {
    let run = finished(&animation! {
        let things = group {};
        let (_, stayer) = (circle { parent: things }, circle { parent: things, x: 500 });
        let flier = circle { parent: things, y: 25, velocity: (0, 600) };
        meanwhile { wait 100ms; remove flier; }
        simulate things for 300ms;
    });
    assert_at(run.shape("stayer").pos(), (500, 0));
}

#[test]
fn a_shape_that_a_bind_gives_its_first_outline_is_hit() {
    let run = finished(&animation! {
        let ball = circle { radius: 10, pos: (0, 100), velocity: (100, 0) };
        let (wall, whole) = (polygon { pos: (200, 100) }, [(0, -50), (20, -50), (20, 50), (0, 50)]);
        let none = whole;
        none.clear();
        bind wall.points = if time < 1 { none } else { whole };
        race { move ball until ball hits wall; wait 3s; }
    });
    assert_at(run.shape("ball").pos(), (190, 100));
}

use anim_core::prelude::*;
use anim_core::testing::{TestRun, assert_frame};
use anim_core::{Edge, prop};
use tests::{assert_at, assert_close, difference, finished, finished_at_each_fps, frame_at};

use crate::{assert_fails, assert_near};

/// Red, green and blue tiles of 8 by 8 pixels, and then one with a dark quarter.
fn sheet() -> Pixels {
    Pixels::from_fn(16, 16, |x, y| match (x / 8, y / 8) {
        (0, 0) => RED,
        (1, 0) => GREEN,
        (0, 1) => BLUE,
        _ if x < 12 && y < 12 => BLACK,
        _ => GOLD,
    })
}

#[test]
fn tiles_look_as_the_same_images_would() {
    let cells = Cells::from_art("1234\n4.21");
    let (own, sheet) = (cells.clone(), sheet());
    let source = sheet.clone();
    let map = animation! { add grid { cells: own, source: source, sheet: (2, 2), smooth: false, scale: 3, left: 30, top: 60 }; };
    let images = animation! {
        for row in 0..2 { for col in 0..4 { if cells[col, row] > 0 {
            add image { source: sheet, sheet: (2, 2), frame: cells[col, row] - 1, smooth: false, scale: 3, left: 30 + 24 * col, top: 60 + 24 * row };
        } } }
    };
    assert_eq!(difference(&frame_at(&map, 0.0), &frame_at(&images, 0.0)), 0);
}

#[test]
fn a_large_map_shows_no_seams_under_any_camera() {
    for (zoom, rotation, smooth) in [
        (1.0, 0.0, true),
        (2.7, 0.0, false),
        (0.13, 0.0, true),
        (1.3, 0.4, true),
        (0.04, 1.0, false),
    ] {
        let story = animation! {
            let cells = Cells::new(1000, 1000);
            cells.fill(2);
            add grid { cells: cells, source: sheet(), sheet: (2, 2), cell_size: 33, smooth: smooth };
            camera.pos = (0.5, 1234.37);
            camera.zoom = zoom;
            camera.rotation = rotation;
        };
        let frame = frame_at(&story, 0.0);
        assert!((0..640).all(|x| (0..480).all(|y| frame.pixel(x, y) == GREEN)), "at {zoom}");
    }
}

#[test]
fn a_map_looks_right() {
    let story = animation! {
        canvas { size: (320, 160) }
        let cells = Cells::from_legend("#o.*#\n#   #\n*****", " #o.*");
        add grid { cells: cells, source: sheet(), sheet: (2, 2), cell_size: 24, smooth: false, pos: (80, 80) };
        add grid { cells: cells, source: sheet(), sheet: (2, 2), cell_size: 16, gap: 4, rotation: 0.3, tint: SILVER, pos: (240, 80) };
    };
    assert_frame!(TestRun::new(&story), "bodies/tiles");
}

#[test]
fn cells_and_points_convert() {
    let run = finished(&animation! {
        let map = grid { cells: Cells::new(10, 5), cell_size: 20, gap: 4, pos: (100, 50), anchor: Anchor::TopLeft, scale: 2 };
        let found = [map.center_of(0, 0), map.center_of(3, 1), map.cell_at((244, 98)), map.cell_at((99, 97.9))];
    });
    assert_eq!(
        run.get::<Vec<Vec2>>("found"),
        [(120, 70), (264, 118), (3, 1), (-1, 0)].map(Vec2::from)
    );
}

#[test]
fn a_ball_breaks_the_cells_that_it_hits() {
    let story = animation! {
        let map = grid { cells: Cells::from_art("121\n323\n000"), cell_size: 40, solid: [1, 2], left: 100, top: 100 };
        let ball = circle { pos: (165, 300), velocity: (0, -1000) };
        let broken = [(0, 0); 0];
        on ball hits map { broken.push(contact.cell); map.cells[contact.cell] = 0; bounce ball; }
        on ball hits edge.bottom { bounce ball; }
        move ball until ball hits edge.top;
        let end = time;
    };
    for run in finished_at_each_fps(&story) {
        assert_eq!(run.get::<Vec<Vec2>>("broken"), [(1, 1), (1, 0)].map(Vec2::from));
        assert_close(run.number("end"), (110.0 + 2.0 * 280.0 + 40.0 + 320.0 + 460.0) / 1000.0);
    }
}

#[test]
fn only_solid_cells_are_touched_and_a_turning_shape_is_swept_against_them() {
    let run = finished(&animation! {
        let map = grid { cells: Cells::from_art("0030\n0001"), cell_size: 50, solid: [1], left: 0, top: 0 };
        let (over, beside, apart) = (rect { pos: (125, 25) }, rect { pos: (140, 75) }, circle { pos: (139, 75) });
        let seen = [over touches map, beside touches map, map touches apart];
        let bar = line { pos: (175, 150), to: (-80, 0) };
        tween bar.rotation to PI over 50ms ease Ease::Linear until bar hits map;
        let cell = contact.cell;
    });
    assert_eq!(run.get::<Vec<bool>>("seen"), [false, true, false]);
    assert_near(run.shape("bar").property(prop::ROTATION), f64::atan2(50.0, 25.0), 1e-4);
    assert_at(run.get("cell"), (3, 1));
}

#[test]
fn a_character_runs_along_a_huge_map_bumps_the_cell_above_it_and_falls_through_a_hole() {
    let run = finished(&animation! {
        let map = grid { cells: Cells::new(1000, 1000), cell_size: 16, solid: [1], anchor: Anchor::TopLeft };
        for col in 0..1000 { for row in [500, 504, 510] { map.cells[col, row] = 1; } }
        let hero = rect { size: (12, 20), x: 20, bottom: 504 * 16, velocity: (7001, 0), acceleration: (0, 900) };
        let bumped = (0, 0);
        on hero hits map && contact.normal.y > 0 { bumped = contact.cell; }
        meanwhile move hero against map;
        wait 2s;
        hero.velocity = (0, -400);
        wait 1s;
        map.cells[map.cell_at(hero.pos + (0, 12))] = 0;
        wait 1s;
    });
    assert_at(run.get("bumped"), (876, 500));
    assert_at(run.shape("hero").pos(), (14022, 510 * 16 - 10));
}

#[test]
fn a_ray_gives_the_first_shape_point_and_normal() {
    let run = finished(&animation! {
        let crates = group {};
        let (far, near) = (rect { parent: crates, pos: (300, 100) }, group { parent: crates, pos: (200, 100) });
        add circle { parent: near };
        let map = grid { cells: Cells::from_art("001\n001"), cell_size: 20, solid: [1], left: 0, top: 300 };
        let ball = raycast((0, 106), (640, 106), crates).unwrap();
        let from_inside = raycast((200, 100), (640, 100), crates).unwrap();
        let along_a_joint = raycast((0, 320), (1e9, 320), [crates, map, edge]).unwrap();
        let side = raycast((10, 10), (10, 900), [crates, edge]).unwrap();
        let are_right = ball.shape == near && from_inside.shape == far && along_a_joint.shape == map;
        let is_missed = raycast((0, 100), (189, 100), crates).is_none();
        let found = [ball.point, ball.normal, from_inside.point, along_a_joint.point, along_a_joint.normal, side.point];
        let (met, col) = (side.edge, along_a_joint.cell.x);
    });
    assert!(run.get::<bool>("are_right") && run.get::<bool>("is_missed"));
    let expected =
        [(192.0, 106.0), (-0.8, 0.6), (290.0, 100.0), (40.0, 320.0), (-1.0, 0.0), (10.0, 480.0)];
    for (found, expected) in run.get::<Vec<Vec2>>("found").into_iter().zip(expected) {
        assert_near(distance(found, expected.into()), 0.0, 1e-5);
    }
    assert_eq!((run.get("met"), run.number("col")), (Some(Edge::Bottom), 2.0));
}

#[test]
fn a_laser_can_be_bound_to_a_ray() {
    let run = finished(&animation! {
        let (wall, beam) = (rect { pos: (200, 0) }, line {});
        bind beam.to = raycast((0, 0), (640, 0), wall).map_or((640, 0), |hit| hit.point);
        tween wall.x to 300 over 100ms;
    });
    assert_near(run.shape("beam").property(prop::TO).x, 290.0, 1e-5);
}

#[test]
fn a_legend_gives_each_character_its_place() {
    let cells = Cells::from_legend("\n    #é#\n     o\n    ###\n    ", " #oé");
    assert_eq!(cells, Cells::from_art("131\n020\n111"));
    assert_fails(
        &animation! { let c = Cells::from_legend("#x", " #"); },
        "column 1, row 0 has 'x', which is not in the legend",
    );
    assert_fails(&animation! { let c = Cells::from_legend("#", "# #"); }, "has '#' twice");
}

#[test]
fn both_forms_of_tileds_csv_give_the_same_cells() {
    let forms = [
        "\n0,1,2,\n3,0,9\n",
        "-1,0,1\n2,-1,8\n",
        "\u{feff}-1,0,1\r\n2,-1,8\r\n\r\n",
        "  0, 1, 2\n  3, 0, 9",
        "0;1;\"2\"\r3\t0\t9\r;;",
        "-1.0,0.0,1.0\n2.0e+00,-1.0e+00,8E+00",
    ];
    forms
        .into_iter()
        .for_each(|text| assert_eq!(Cells::from_csv(text), Cells::from_art("012\n309")));
    let faults = [
        ("1,2\n1", "line 2 of this CSV has 1 numbers, but the first has 2"),
        ("level.csv", "has \"level.csv\", which is not a whole number"),
        ("1,,2", "line 1 of this CSV has an empty cell; write 0 for no tile"),
        ("1.5", "not a whole number"),
        ("NaN", "not a whole number"),
        ("1 2", "with commas between"),
        (" \n", "has no numbers"),
        ("2147483649,0", "flipped or turned"),
        ("-1,-2147483647", "flipped or turned"),
        ("256", "numbered up to 255"),
    ];
    for (text, words) in faults {
        assert_fails(&animation! { let cells = Cells::from_csv(text); }, words);
    }
}

#[test]
fn slips_name_their_cause() {
    assert_fails(&animation! { add grid { solid: [1.5] }; }, "`solid` takes the values of cells");
    assert_fails(
        &animation! { for s in [rect {}] { let c = s.cell_at((0, 0)); } },
        "`cell_at` is a method of a `grid`, and this is a rect",
    );
    assert_fails(
        &animation! { let hit = raycast((0, 0), (1 / 0, 0), edge); },
        "needs two finite points",
    );
    assert_fails(
        &animation! { let map = grid { cells: Cells::new(2, 2) }; map.cells[2, 0] = 1; },
        "column 2, row 0 is outside 2×2 cells",
    );
}

#[test]
fn a_ray_meets_the_surface_that_it_starts_on_and_no_joint_inside_a_map() {
    let run = finished(&animation! {
        let map = grid { cells: Cells::from_art("11101"), cell_size: 20, solid: [1], left: 0, top: 100 };
        let (under, beyond) = (raycast((30, 100), (30, 101), map).unwrap().point, raycast((10, 110), (200, 110), map).unwrap().point);
        let is_free_above = raycast((30, 100), (30, 0), map).is_none();
    });
    assert_near(distance(run.get("under"), Vec2::new(30.0, 100.0)), 0.0, 1e-5);
    assert_near(run.get::<Vec2>("beyond").x, 80.0, 1e-5);
    assert!(run.get::<bool>("is_free_above"));
}

#[test]
fn a_body_rolls_on_over_more_tiles_than_are_kept() {
    // Under the floor is a checkerboard, so each 16 columns have about 450 open sides.
    let row = |row: usize| ["10", "01"][row % 2].repeat(200);
    let art = format!("{}\n{}", "1".repeat(400), Vec::from_iter((1..16).map(row)).join("\n"));
    let run = finished(&animation! {
        let map = grid { cells: Cells::from_art(&art), cell_size: 4, solid: [1], left: 0, top: 100, friction: 0 };
        let things = group { gravity: (0, 900) };
        let (puck, rock) = (circle { parent: things, pos: (50, 90), velocity: (600, 0) }, rect { parent: things, pos: (20, 90) });
        simulate things against map for 2s;
    });
    assert_near(distance(run.shape("puck").pos(), Vec2::new(50.0 + 600.0 * 2.0, 90.0)), 0.0, 2.0);
    assert_near(run.shape("rock").pos().y, 90.0, 0.5);
}

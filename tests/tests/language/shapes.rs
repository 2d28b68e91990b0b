use anim_core::prelude::*;
use anim_core::prop;
use anim_core::testing::TestRun;
use tests::{assert_at, assert_close, finished};

#[test]
fn shapes_outlive_their_block_and_can_be_removed_and_added_twice() {
    let mut run = TestRun::new(&animation! {
        let dot = circle { pos: (1, 2) };
        { let inner = rect {}; }
        wait 1s;
        remove dot; remove dot;
        jump dot by (1, 1);
        wait 1s;
        add dot; add dot;
    });
    assert_eq!(run.scene().shape_count(), 2);
    run.run_to(1.0);
    assert_eq!(
        (run.scene().shape_count(), run.shape("dot").on_canvas(), run.shape("dot").pos()),
        (1, false, Vec2::new(2.0, 3.0))
    );
    assert_eq!(run.run_to_end().scene().shape_count(), 2);
}

#[test]
fn removing_a_shape_ends_its_move_and_its_tween() {
    let run = finished(&animation! {
        let scene = group {};
        let a = circle { parent: scene, velocity: (10, 0) };
        let b = circle { parent: scene };
        meanwhile { wait 1s; remove scene; }
        together { move a; tween b.x to 40 over 4s ease Ease::Linear; }
        move a;
        tween b.x to 0 over 9s;
    });
    assert_eq!((run.time(), run.scene().shape_count()), (1.0, 0));
    assert_eq!([run.shape("a").pos().x, run.shape("b").pos().x], [10.0, 10.0]);
}

#[test]
fn a_group_moves_itself_and_all_its_members_later_ones_too() {
    let run = finished(&animation! {
        let flock = group { velocity: (0, 1) };
        let early = circle { parent: flock, velocity: (10, 0) };
        let joiner = circle { velocity: (10, 0) };
        let still = circle { velocity: (10, 0) };
        meanwhile { wait 1.5s; joiner.parent = flock; }
        move flock for 2s;
        let count = 0;
        for member in flock { remove member; add circle { parent: flock }; count += 1; }
    });
    assert_at(run.shape("flock").pos(), (0, 2));
    assert_eq!(["early", "joiner", "still"].map(|name| run.shape(name).pos().x), [20.0, 5.0, 0.0]);
    assert_eq!((run.number("count"), run.shape("flock").members().len()), (2.0, 2));
}

#[test]
fn properties_are_in_the_parents_space_and_contains_is_in_the_worlds() {
    let run = finished(&animation! {
        let arm = group { pos: (100, 100), rotation: 90deg, scale: 2 };
        let hand = rect { parent: arm, pos: (50, 0), size: (20, 10), anchor: Anchor::Left };
        let sides = [hand.left, hand.right, hand.top, hand.bottom];
        let reach = arm.bottom;
        let inside = [hand.contains((100, 239)), hand.contains((100, 241)), arm.contains((109, 201)), hand.contains((60, 0))];
        let rail = path { pos: (10, 10), points: [(0, 0), (30, 0), (30, 10)] };
        let along = rail.point_at(0.875);
        rail.points.push((0, 10));
        let corners = rail.points.len();
    });
    assert_eq!(run.get::<Vec<f64>>("sides"), [50.0, 70.0, -5.0, 5.0]);
    assert_close(run.number("reach"), 240.0);
    assert_eq!(run.get::<Vec<bool>>("inside"), [true, false, true, false]);
    assert_at(run.get("along"), (40, 15));
    assert_eq!(run.number("corners"), 4.0);
}

#[test]
fn the_point_helpers_give_their_figures() {
    let run = finished(&animation! {
        let spiky = star(5, 10, 4);
        let diamond = regular_polygon(4, 10);
        let bend = arc(10, 0, 90deg);
        let wave = plot(|x| sin(x), 0, PI, (2, 10));
    });
    let points = |name| run.get::<Vec<Vec2>>(name);
    assert_eq!(points("spiky").len(), 10);
    assert_at(points("spiky")[5], (0, 4));
    assert_at(points("diamond")[1], (10, 0));
    assert_at(points("bend")[90], (0, 10));
    assert_at(points("wave")[128], (PI, -10.0));
}

#[test]
fn one_vocabulary_declares_and_reads_every_property() {
    let run = finished(&animation! {
        let all = group { z: 1, opacity: 0.5, visible: false, fixed: true, value: 2, mass: 3, restitution: 0.5 };
        let oval = ellipse { width: 8, height: 4, stroke: RED, stroke_width: 3, dash: [6, 4], draw: 0.5 };
        let card = rect { corner: 2, fill: Gradient::linear((0, 0), (9, 0), [RED, BLUE]) };
        let note = text { text: "a b", font_size: 12, align: Align::Left, wrap: 99 };
        let board = grid { cells: Cells::new(3, 2), cell_size: 10, gap: 2, palette: [WHITE, RED] };
        let ray = line { from: (1, 2), to: (3, 4), arrow: true };
        let curve = path { svg: "M0 0 L10 0" };
        board.cells[2, 1] = 4;
        ray.to.x += all.value + card.corner + note.font_size;
        tween camera { zoom: 2, rotation: 1 } over 0s;
        let zoom = camera.zoom;
    });
    assert_eq!(
        (run.shape("oval").property(prop::SIZE), run.shape("oval").property(prop::FILL)),
        (Vec2::new(8.0, 4.0), TRANSPARENT.into())
    );
    assert_eq!(
        (run.shape("board").property(prop::SIZE), run.shape("board").property(prop::CELLS)[(2, 1)]),
        (Vec2::new(34.0, 22.0), 4)
    );
    assert_eq!(
        (run.shape("ray").property(prop::TO), run.shape("ray").property(prop::ARROW)),
        (Vec2::new(19.0, 4.0), Arrow::End)
    );
    assert_eq!((run.shape("curve").property(prop::RIGHT), run.number("zoom")), (10.0, 2.0));
}

#[test]
fn a_removed_shape_stays_readable_while_others_are_freed() {
    let run = finished(&animation! {
        let kept = [];
        for i in 0..3000 {
            let holder = group { x: i };
            let spark = circle { parent: holder, value: i };
            bind spark.x = holder.x + spark.value;
            remove holder;
            if i % 1000 == 0 { kept.push(spark); }
        }
        let read = [];
        for spark in kept { read.push(spark.x + spark.parent.unwrap().x); }
    });
    assert_eq!(run.get::<Vec<f64>>("read"), [0.0, 3000.0, 6000.0]);
}

#[test]
fn art_becomes_cells() {
    let rows = |art| {
        let cells = Cells::from_art(art);
        (0..cells.rows()).map(|row| cells.row(row).to_vec()).collect::<Vec<_>>()
    };
    let expected = [[0, 1, 0], [1, 0, 3]];
    assert_eq!(rows("\n    .#\n    O.3\n  "), expected);
    for art in [".#.\r\n*_3\r\n", ".#.\r*_3\r", ".#.\r\r\n*_3"] {
        assert_eq!(rows(art), expected, "{art:?}");
    }
    assert_eq!(rows(" #\n# 3"), expected);
    assert_eq!(rows("#\n #"), [[1, 0], [0, 1]]);
    assert_eq!(Cells::from_art("").count(), 0);
}

#[test]
fn a_line_follows_whichever_paint_it_was_declared_with() {
    let run = TestRun::new(&animation! {
        let filled = line { from: (0, 10), to: (50, 10), stroke_width: 4, fill: RED };
        let stroked = line { from: (0, 30), to: (50, 30), stroke_width: 4, stroke: RED };
        filled.fill = BLUE;
        stroked.stroke = BLUE;
    });
    let frame = run.draw();
    assert_eq!([frame.pixel(25, 10), frame.pixel(25, 30)], [BLUE, BLUE]);
}

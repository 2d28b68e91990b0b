use anim_core::prelude::*;
use anim_core::prop;
use anim_core::testing::TestRun;

/// Those of the named shapes that are hovered with the pointer at a pixel.
fn hovered<'a>(run: &mut TestRun, at: (i32, i32), names: &[&'a str]) -> Vec<&'a str> {
    run.move_mouse(at);
    names.iter().copied().filter(|name| run.shape(name).property(prop::HOVERED)).collect()
}

#[test]
fn the_topmost_shape_and_its_parents_are_hovered() {
    let mut run = TestRun::new(&animation! {
        let raised = rect { pos: (100, 100), z: 1 };
        let pile = group { pos: (100, 100) };
        let wide = rect { parent: pile, size: (200, 20), z: 9 };
        let tall = rect { parent: pile, size: (60, 200) };
        let newest = circle { pos: (180, 100) };
        wait forever;
    });
    let names = ["raised", "pile", "wide", "tall", "newest"];
    assert_eq!(hovered(&mut run, (100, 100), &names), ["raised"]);
    assert_eq!(hovered(&mut run, (120, 100), &names), ["pile", "wide"]);
    assert_eq!(hovered(&mut run, (120, 150), &names), ["pile", "tall"]);
    assert_eq!(hovered(&mut run, (180, 100), &names), ["newest"]);
    assert_eq!(hovered(&mut run, (300, 300), &names), [""; 0]);
}

#[test]
fn what_does_not_show_is_passed_over_and_outlines_count_as_contains_has_them() {
    let mut run = TestRun::new(&animation! {
        let ring = circle { pos: (100, 100), radius: 50, stroke: RED };
        let rule = line { from: (200, 100), to: (300, 100), stroke_width: 6 };
        let hook = path { points: [(400, 100), (500, 100), (500, 200)], stroke_width: 6 };
        add rect { size: (2000, 2000), visible: false };
        add rect { size: (2000, 2000), opacity: 0 };
        add rect { size: (2000, 2000), draw: 0 };
        add rect { size: (2000, 2000), parent: group { opacity: 0 } };
        add rect { size: (2000, 2000), parent: group { visible: false } };
        wait forever;
    });
    let names = ["ring", "rule", "hook"];
    assert_eq!(hovered(&mut run, (100, 100), &names), ["ring"]);
    assert_eq!(hovered(&mut run, (250, 102), &names), ["rule"]);
    assert_eq!(hovered(&mut run, (502, 150), &names), ["hook"]);
    for miss in [(250, 104), (480, 120), (140, 140)] {
        assert_eq!(hovered(&mut run, miss, &names), [""; 0]);
    }
}

#[test]
fn the_camera_moves_all_but_fixed_shapes() {
    let mut run = TestRun::new(&animation! {
        let far = circle { pos: (1050, 1000), radius: 5 };
        let pinned = circle { parent: group { pos: (20, 20), fixed: true }, x: 10 };
        camera.pos = (1000, 1000);
        camera.zoom = 2;
        camera.rotation = 90deg;
        wait forever;
    });
    let names = ["far", "pinned"];
    assert_eq!(hovered(&mut run, (320, 131), &names), ["far"]);
    assert_eq!(hovered(&mut run, (320, 129), &names), [""; 0]);
    assert_eq!(hovered(&mut run, (39, 20), &names), ["pinned"]);
}

#[test]
fn a_shape_can_be_bound_to_its_own_hovering_and_is_no_frame_late() {
    let mut run = TestRun::new(&animation! {
        let card = rect { pos: (100, 100), size: (100, 100) };
        bind card.scale = if card.hovered { 1.5 } else { 1 };
        wait forever;
    });
    for (x, scale) in [(160, 1.0), (140, 1.5), (160, 1.5), (160, 1.5), (180, 1.0)] {
        assert_eq!(run.move_mouse((x, 100)).shape("card").property(prop::SCALE), scale, "{x}");
    }
}

#[test]
fn a_task_sees_a_move_of_the_same_frame_and_a_shape_can_come_to_the_pointer() {
    use anim_core::Input::{Down, MouseTo};
    let mut run = TestRun::new(&animation! {
        let seen = false;
        let dot = circle { pos: (0, 100), velocity: (60, 0), radius: 10.5 };
        on pressed(Mouse::Left) { seen = dot.hovered; }
        move dot;
    });
    run.run_to_frame(29).send_all([MouseTo((40, 100).into()), Down(Mouse::Left.into())]);
    assert!(run.get::<bool>("seen"));
    run.move_mouse((100, 100)).run_until(|run| run.shape("dot").property(prop::HOVERED));
    assert_eq!(run.frame(), 90);
}

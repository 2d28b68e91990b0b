use anim_core::prelude::*;
use anim_core::prop;
use anim_core::testing::TestRun;
use tests::{assert_close, finished};

use crate::kit::{assert_exports, difference, frame_at, inked_area};

/// What two circles of one radius share.
fn lens(radius: f64, apart: f64) -> f64 {
    let half = (apart / 2.0).min(radius);
    2.0 * radius * radius * (half / radius).acos()
        - 2.0 * half * (radius * radius - half * half).sqrt()
}

#[track_caller]
fn assert_area(found: f64, right: f64) {
    assert!((found - right).abs() <= 2e-4 * right + 0.5, "{found} should be {right}");
}

#[test]
fn a_venn_diagram_follows_its_circles() {
    let story = animation! {
        let a = circle { radius: 80, pos: (200, 240), visible: false };
        let b = circle { radius: 40, scale: 2, pos: (200, 240), visible: false, velocity: (100, 0) };
        let both = path { fill: BLACK };
        bind both.outline = a.placed_outline().intersection(b.placed_outline());
        let areas = [0];
        bind areas = {
            let (a, b) = (a.placed_outline(), b.placed_outline());
            [a.union(&b).area(), a.difference(&b).area(), a.xor(b).area()]
        };
        move b for 2s;
        let is_gone = both.outline.is_empty();
    };
    let (mut run, disc) = (TestRun::new(&story), PI * 6400.0);
    for seconds in [0.0, 0.5, 1.5, 2.0] {
        let shared = lens(80.0, 100.0 * seconds);
        assert!((inked_area(&run.run_to(seconds).draw()) - shared).abs() < 5.0);
        let rights = [2.0 * disc - shared, disc - shared, 2.0 * (disc - shared)];
        run.get::<Vec<f64>>("areas")
            .into_iter()
            .zip(rights)
            .for_each(|(found, right)| assert_area(found, right));
    }
    assert!(run.get::<bool>("is_gone"));
}

#[test]
fn a_path_of_an_outline_looks_like_its_shape() {
    let story = |as_paths: bool| {
        animation! {
            let all = group { pos: (300, 200), rotation: 0.4, scale_x: -1.5, visible: !as_paths };
            add rect { parent: all, size: (80, 40), corner: 10, anchor: Anchor::TopLeft };
            add text { parent: all, text: "Bog", font_size: 60, y: -80 };
            add ellipse { parent: all, x: -100 };
            if as_paths {
                for shape in all { add path { outline: shape.placed_outline(), fill: BLACK }; }
            }
        }
    };
    assert!(difference(&frame_at(&story(true), 0.0), &frame_at(&story(false), 0.0)) < 16);
    assert_exports(&story(true));
}

#[test]
fn a_groups_outline_is_the_union_of_its_members_in_its_own_space() {
    let run = finished(&animation! {
        let pair = group { pos: (500, 500), scale: 3 };
        add rect { parent: pair, size: (20, 20) };
        add rect { parent: pair, size: (20, 20), x: 10, scale_x: -1 };
        let hole = path { outline: pair.outline.difference(Outline::polygon([(0, -5), (5, 0), (0, 5), (-5, 0)])), fill: RED };
        let areas = [pair.outline.area(), pair.placed_outline().area(), hole.outline.area()];
        let copy = path { svg: hole.svg, fill: RED };
        let inside = [copy.contains((1, 1)), copy.contains((15, 0))];
    });
    run.get::<Vec<f64>>("areas")
        .into_iter()
        .zip([600.0, 5400.0, 550.0])
        .for_each(|(own, right)| assert_close(own, right));
    assert_eq!(run.get::<Vec<bool>>("inside"), [false, true]);
}

#[test]
fn outlines_tween_also_from_nothing() {
    let story = animation! {
        let (small, large) = (rect { size: (20, 20), visible: false }, rect { size: (100, 60), visible: false });
        let shown = path { pos: canvas.center, fill: BLACK };
        let kept = small.outline;
        tween shown.outline to small.outline over 1s;
        together { tween shown.outline to large.outline over 1s; tween kept to large.outline over 1s; }
        let is_exact = shown.outline == large.outline;
    };
    let mut run = TestRun::new(&story);
    assert_close(inked_area(&run.run_to(0.5).draw()), 10.0 * 10.0);
    assert_close(run.run_to(1.5).shape("shown").property(prop::OUTLINE).area(), 60.0 * 40.0);
    assert_close(run.get::<Outline>("kept").area(), 60.0 * 40.0);
    assert!(run.run_to_end().get::<bool>("is_exact"));
}

#[test]
fn angle_at_is_the_direction_of_point_at() {
    let run = finished(&animation! {
        let ring = circle { radius: 50, rotation: 0.25 };
        let hook = path { svg: "M0 0 C0 0 40 40 80 0 L80 -50", scale_x: -2 };
        let angles = [ring.angle_at(0), ring.angle_at(0.3), hook.angle_at(1)];
        let errors: Vec<f64> = [];
        for t in (0..0.95).step_by(0.1) {
            errors.push(sin(hook.angle_at(t) - (hook.point_at(t + 1e-5) - hook.point_at(t)).angle()));
        }
    });
    let rights = [0.25, 0.25 + 0.3 * TAU, -PI / 2.0];
    run.get::<Vec<f64>>("angles")
        .into_iter()
        .zip(rights)
        .for_each(|(own, right)| assert!((own - right).abs() < 1e-5));
    assert!(run.get::<Vec<f64>>("errors").iter().all(|error| error.abs() < 0.01));
}

#[test]
fn outlines_with_no_area_or_no_bounds_combine_without_harm() {
    let square = Outline::polygon([(0, 0), (4, 0), (4, 4), (0, 4)].map(Vec2::from).into());
    for odd in [0.0, 1e-300, 1e300, f64::NAN] {
        let other = Outline::polygon(vec![Vec2::ZERO, Vec2::new(odd, 0.0), Vec2::new(odd, odd)]);
        assert_close(square.union(&other).area(), 16.0);
        assert!(other.intersection(Outline::default()).is_empty());
        assert_eq!(lerp(other, square.clone(), 1.0), square);
    }
}

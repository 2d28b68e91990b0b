use anim_core::prelude::*;
use anim_core::testing::TestRun;
use tests::{assert_at, assert_close, failure, finished, finished_at_each_fps};

#[derive(Clone, Debug, PartialEq)]
struct Score {
    points: i32,
    x: i32,
    time: f64,
}

#[test]
fn a_variable_of_any_type_follows_its_expression_at_once_and_in_a_clone() {
    let mut run = TestRun::new(&animation! {
        let (doubled, label, score) = (0, "", Score { points: 0, x: 0, time: 0 });
        let count = 1;
        {
            let factor = 2;
            bind doubled = count * factor;
        }
        bind label = format!("{doubled} points");
        bind score = Score { points: floor(doubled), x: 0, time };
        count = 4;
        let seen = label;
        tween count to 5 over 1s;
    });
    assert_eq!(run.get::<String>("seen"), "8 points");
    let mut clone = run.run_to(0.5).clone();
    for run in [&mut run, &mut clone] {
        assert_eq!(run.run_to_end().get::<Score>("score"), Score { points: 10, x: 0, time: 1.0 });
    }
}

#[test]
fn an_assignment_a_tween_a_change_or_unbind_ends_it() {
    let run = finished(&animation! {
        let (assigned, added, tweened, unbound, pushed) = (0, 0, 0, 0, [0]);
        meanwhile tween unbound to 100 over 9s;
        bind assigned = time;
        bind added = time;
        bind tweened = time;
        bind unbound = time;
        bind pushed = [time];
        wait 1.005s;
        assigned = 7;
        added += 1;
        unbind unbound;
        unbind unbound;
        pushed.push(5);
        tween tweened to 3.005 over 2s ease Ease::Linear for 1s;
        wait 1s;
    });
    for (name, value) in
        [("assigned", 7.0), ("added", 2.005), ("tweened", 2.005), ("unbound", 1.005)]
    {
        assert_close(run.number(name), value);
    }
    assert_eq!(run.get::<Vec<f64>>("pushed"), [1.005, 5.0]);
}

#[test]
fn an_assignment_does_not_evaluate_the_bind_that_it_ends() {
    let run = finished(&animation! {
        let (list, first) = ([1], 0);
        bind first = list[0];
        list.clear();
        first = 2;
    });
    assert_eq!(run.number("first"), 2.0);
}

#[test]
fn parts_are_bound_and_taken_over_apart() {
    let run = finished(&animation! {
        let (half, whole, list) = ((0, 0), (0, 0), [0, 0, 0]);
        let (score, frozen) = (Score { points: 0, x: 0, time: 0 }, Score { points: 0, x: 0, time: 0 });
        bind half.x = time;
        bind whole = (time, time * 2);
        bind list[0] = time;
        bind list[1] = list[0] * 10 + list.len();
        bind score.x = floor(time);
        bind frozen = Score { points: 0, x: 0, time };
        wait 1.005s;
        half.y = 5;
        whole.x = 5;
        list[2] = 5;
        list.push(6);
        score.points = 5;
        frozen.points = 5;
        wait 995ms;
    });
    assert_at(run.get("half"), (2, 5));
    assert_at(run.get("whole"), (5, 4));
    assert_eq!(run.get::<Vec<f64>>("list"), [2.0, 24.0, 5.0, 6.0]);
    assert_eq!(run.get::<Score>("score"), Score { points: 5, x: 2, time: 0.0 });
    assert_eq!(run.get::<Score>("frozen"), Score { points: 5, x: 0, time: 1.005 });
}

#[test]
fn a_shape_that_follows_a_bound_variable_is_swept() {
    for run in finished_at_each_fps(&animation! {
        let x = 0;
        bind x = time * 100;
        let (ball, wall) = (circle {}, rect { x: 143 });
        bind ball.x = x;
        wait until ball hits wall;
    }) {
        assert_close(run.time(), 1.23);
    }
}

#[test]
fn a_long_chain_of_items_needs_no_deep_stack() {
    let run = finished(&animation! {
        let chain = [0; 3000];
        for i in 1..3000 { bind chain[i] = if time > 0 { chain[i - 1] + 1 } else { 0 }; }
        wait 1ms;
        let last = chain[2999];
    });
    assert_eq!(run.number("last"), 2999.0);
}

#[test]
fn cycles_and_what_cannot_be_bound_are_errors() {
    for (story, cause) in [
        (animation! { let a = 0; bind a = a + 1; }, "this `bind` makes `a` depend on itself"),
        (
            animation! { let (a, s) = (0, rect {}); bind s.x = a; bind a = s.x; },
            "makes `a` depend on itself",
        ),
        (animation! { let v = (0, 0); bind v.x = v.y; }, "makes `v` depend on itself"),
        (animation! { let a = 0; bind a = pick([1]); }, "cannot use chance"),
        (
            animation! { let s = path { points: [(0, 0)] }; bind s.points[0] = (1, 1); },
            "`points` cannot be bound",
        ),
        (animation! { let s = rect {}; unbind s.parent; }, "`parent` cannot be bound"),
        (animation! { let list = [0]; bind list[0] = 1; list.clear(); }, "out of bounds"),
    ] {
        let error = failure(&story).to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn unbind_keeps_a_propertys_value_and_leaves_its_other_drivers() {
    let run = finished(&animation! {
        let (half, mixed, ship) = (circle {}, circle {}, circle {});
        bind half.pos = (time, time);
        bind mixed.x = time;
        meanwhile tween mixed.y to 9 over 2s;
        bind ship.x = time * 50;
        ship.velocity = (0, 10);
        meanwhile move ship;
        wait 1.005s;
        unbind half.x;
        unbind mixed.pos;
        unbind ship.x;
        ship.velocity.x = 10;
        wait 995ms;
    });
    for (name, pos) in [("half", (1.005, 2.0)), ("mixed", (1.005, 9.0)), ("ship", (60.2, 20.0))] {
        assert_at(run.shape(name).pos(), pos);
    }
}

#[test]
fn unbind_is_still_a_name_of_ones_own() {
    fn unbind(_: f64) {}
    let run = finished(&animation! {
        unbind(1);
        let unbind = 1;
        unbind += 1;
    });
    assert_eq!(run.number("unbind"), 2.0);
}

#[test]
fn bound_variables_last_as_long_as_something_can_read_them() {
    let token = std::rc::Rc::new(());
    let mut run = TestRun::new(&animation! {
        let kept = circle {};
        {
            let (early, late) = (0, 0);
            bind kept.x = early;
            let step = 2;
            bind early = late * step;
            bind late = time;
        }
        repeat 3000 {
            let copy = token;
            let spark = circle {};
            let x = 0;
            bind x = spark.y;
            bind spark.x = x;
            remove spark;
        }
        wait 1s;
    });
    assert_at(run.run_to_end().shape("kept").pos(), (2, 0));
    assert!(std::rc::Rc::strong_count(&token) < 1000, "{}", std::rc::Rc::strong_count(&token));
}

/// A story of over 64 statements is compiled in another way.
#[test]
fn a_long_story_binds_and_moves_the_same() {
    macro_rules! padded {
        ([$($pad:tt)*] $($story:tt)*) => { animation! { $($pad)* $($pad)* $($pad)* $($pad)* $($pad)* $($pad)* $($pad)* $($pad)* $($story)* } };
    }
    let run = finished(&padded! {
        [wait 0s; wait 0s; wait 0s; wait 0s; wait 0s; wait 0s; wait 0s; wait 0s;]
        let score = Score { points: 0, x: 0, time: 0 };
        let dot = circle { velocity: (0, 5) };
        let all = [dot];
        bind score.x = floor(time);
        bind dot.x = score.x;
        bind canvas.background = RED;
        move all for 2s;
        unbind score.x;
        move all[0] for 1s;
    });
    assert_at(run.shape("dot").pos(), (2, 15));
    assert_eq!(run.scene().background(), RED);
}

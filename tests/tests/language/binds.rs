use anim_core::prelude::*;
use anim_core::prop;
use anim_core::testing::TestRun;
use tests::{assert_at, assert_close, finished};

#[test]
fn a_bind_is_never_a_frame_late_in_any_order() {
    let mut run = TestRun::new(&animation! {
        let (a, b, c) = (circle {}, circle {}, circle { velocity: (60, 0) });
        let (label, score) = (text {}, 0);
        { let gap = 5; bind a.x = b.x + gap; }
        bind b.pos = c.pos + (0, score);
        bind label.text = format!("Score: {score}");
        on c.x > 30 { score = 7; }
        move c for 1s;
    });
    while run.step() {
        let score = if run.frame() > 30 { 7.0 } else { 0.0 };
        assert_at(run.shape("b").pos(), (run.frame() as f64, score));
        assert_close(run.shape("a").pos().x, run.frame() as f64 + 5.0);
        assert_eq!(run.shape("label").property(prop::TEXT), format!("Score: {score}"));
    }
    assert_eq!(run.frame(), 60);
}

#[test]
fn a_bind_is_up_to_date_between_frames_and_ends_with_assignment() {
    let run = finished(&animation! {
        let (dot, n) = (circle {}, 1);
        bind dot.pos = (n * 2, time);
        n = 4;
        let read = dot.x;
        dot.x = 1;
        n = 5;
        wait 1.5s;
    });
    assert_eq!((run.number("read"), run.shape("dot").pos()), (8.0, Vec2::new(1.0, 1.5)));
}

#[test]
fn a_bind_lies_still_while_its_shape_is_removed() {
    let run = finished(&animation! {
        let dot = circle {};
        bind dot.x = time;
        wait 1s;
        remove dot;
        wait 9s;
        let while_removed = dot.x;
        add dot;
        wait 1s;
    });
    assert_eq!((run.number("while_removed"), run.shape("dot").pos().x), (1.0, 11.0));
}

#[test]
fn a_long_chain_of_binds_can_be_read_from_its_end() {
    let run = finished(&animation! {
        let head = circle {};
        let tail = head;
        repeat 5000 {
            let (leader, follower) = (tail, circle {});
            bind follower.x = leader.x + 1;
            tail = follower;
        }
        head.x = 10;
        let end = tail.x;
    });
    assert_eq!(run.number("end"), 5010.0);
}

#[test]
fn a_bound_acceleration_makes_a_spring() {
    let mut run = TestRun::new(&animation! {
        let bob = circle { x: 100 };
        bind bob.acceleration = bob.pos * -pow(PI, 2);
        move bob for 10s;
    });
    while run.step() {
        assert!(
            (run.shape("bob").pos().x - 100.0 * (PI * run.time()).cos()).abs() < 0.5,
            "at {} s",
            run.time()
        );
    }
    assert_eq!(run.time(), 10.0);
}

#[test]
fn one_half_of_a_vector_can_follow_the_other_while_it_moves() {
    let run = finished(&animation! {
        let dot = circle { velocity: (2, 0) };
        bind dot.y = dot.pos.x * 3;
        move dot for 1s;
    });
    assert_at(run.shape("dot").pos(), (2, 6));
}

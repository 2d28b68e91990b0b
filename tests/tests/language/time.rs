use anim_core::prelude::*;
use anim_core::testing::TestRun;
use tests::{assert_at, assert_close, finished, finished_at_each_fps};

#[test]
fn a_thousand_short_waits_do_not_drift() {
    for run in finished_at_each_fps(&animation! { repeat 1000 { wait 7ms; } }) {
        assert_eq!((run.time(), run.frame()), (7.0, 7 * u64::from(run.fps())));
    }
}

#[test]
fn frame_zero_shows_time_zero_and_the_last_frame_the_end() {
    let mut run = TestRun::new(&animation! {
        let dot = circle { velocity: (100, 0) };
        dot.y = 5;
        move dot for 1005ms;
        dot.y = 9;
    });
    assert_eq!((run.frame(), run.shape("dot").pos()), (0, Vec2::new(0.0, 5.0)));
    run.run_to_end();
    assert_eq!(run.frame(), 61);
    assert_at(run.shape("dot").pos(), (100.5, 9));
    assert!(!run.step() && run.frame() == 61);
}

#[test]
fn a_story_that_takes_no_time_has_one_frame() {
    let mut run = TestRun::new(&animation! { add circle {}; wait 0; wait -1s; });
    assert!(run.is_finished() && !run.step());
    assert_eq!(run.scene().shape_count(), 1);
}

#[test]
fn time_left_in_a_frame_goes_to_the_next_command() {
    let story = animation! {
        let dot = circle { velocity: (100, 0), acceleration: (0, 10) };
        wait 130ms;
        move dot for 1.2s;
        let when = time;
        wait 1s;
    };
    for run in finished_at_each_fps(&story) {
        assert_close(run.number("when"), 1.33);
        assert_at(run.shape("dot").pos(), (120.0, 0.5 * 10.0 * 1.2 * 1.2));
        assert_at(run.shape("dot").velocity(), (100, 12));
    }
}

#[test]
fn every_fires_first_after_one_period_and_reads_it_again() {
    let run = finished(&animation! {
        let (period, times, frames) = (1s, [0], 0);
        every period { times.push(time); period /= 2; }
        every frame { frames += 1; }
        wait 1.8s;
    });
    assert_eq!(run.get::<Vec<f64>>("times"), [0.0, 1.0, 1.5, 1.75]);
    assert_eq!(run.number("frames"), 107.0, "at 1.8 s the top block, being older, ends first");
}

#[test]
fn an_endless_pass_that_never_waits_takes_a_frame() {
    let run = finished(&animation! {
        let passes = 0;
        repeat { together { passes += 1; wait 0; } } for 0.5s;
    });
    assert_eq!(run.number("passes"), 30.0);
}

#[test]
fn states_are_seen_when_the_command_starts_and_before_each_frame() {
    let run = finished(&animation! {
        let (n, rises, echo) = (0, [0], 0);
        wait until n == 0;
        let at_once = time;
        on echo > 0 { rises.push(-time); }
        on n % 2 == 1 { rises.push(time); echo = 1; }
        every 105ms { n += 1; }
        wait until n == 4;
    });
    assert_eq!((run.number("at_once"), run.frame()), (0.0, 26));
    assert_eq!(run.get::<Vec<f64>>("rises"), [0.0, 7.0 / 60.0, -7.0 / 60.0, 19.0 / 60.0]);
}

#[test]
fn stop_ends_everything_at_once() {
    let run = finished(&animation! {
        let dot = circle { velocity: (10, 0) };
        meanwhile { wait 255ms; stop; }
        move dot;
    });
    assert_at(run.shape("dot").pos(), (2.55, 0));
}

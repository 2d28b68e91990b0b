use anim_core::prelude::*;
use anim_core::testing::{TestRun, assert_frame};
use anim_core::{RunOptions, prop};
use tests::{assert_at, assert_close, finished_at_each_fps};

use crate::demo;

#[test]
fn wall_bounce_knocks_down_the_wall_and_returns_to_the_left_edge() {
    let mut run = TestRun::new(&demo::wall_bounce::story());
    assert_eq!(
        [run.shape("ball").property(prop::FILL), run.shape("wall").property(prop::FILL)],
        [RED, BLUE]
    );
    assert_frame!(run, "wall_bounce/start", scale = 0.25);

    let reaches_wall = (460.0 - 20.0 - 80.0) / 200.0;
    run.run_until(|run| !run.shape("wall").on_canvas());
    assert_close(run.time(), reaches_wall);
    assert_at(run.shape("ball").pos(), (440.0, 100.0 + 40.0 * reaches_wall));
    assert_at(run.shape("ball").velocity(), (-200, 40));
    assert_frame!(run, "wall_bounce/hit", scale = 0.25);

    let ends = reaches_wall + (440.0 - 20.0) / 200.0;
    assert_close(run.run_to_end().time(), ends);
    assert_at(run.shape("ball").pos(), (20.0, 100.0 + 40.0 * ends));
    assert_frame!(run, "wall_bounce/end", scale = 0.25);
}

#[test]
fn random_jumps_pauses_at_each_place_until_it_lands_on_the_top_edge() {
    for seed in 0..10 {
        let mut run =
            TestRun::with_options(&demo::random_jumps::story(), &RunOptions::new().seed(seed));
        let mut last = run.shape("ball").pos();
        while run.step() {
            let ball = run.shape("ball");
            assert_eq!(ball.pos() != last, run.frame().is_multiple_of(30));
            assert_eq!(ball.property(prop::TOP) < 0.0, run.is_finished());
            last = ball.pos();
        }
    }
    let mut run = TestRun::new(&demo::random_jumps::story());
    assert_eq!(run.shape("ball").property(prop::FILL), PURPLE);
    assert_frame!(run.run_to(1.0), "random_jumps/pause", scale = 0.25);
    assert_frame!(run.run_to_end(), "random_jumps/end", scale = 0.25);
}

#[test]
fn drop_and_slide_drops_slides_and_jumps() {
    let mut run = TestRun::new(&demo::drop_and_slide::story());
    run.run_to(1.0);
    assert_eq!((run.scene().shape_count(), run.shape("ball").pos()), (2, Vec2::new(120.0, 260.0)));
    assert_frame!(run, "drop_and_slide/drop", scale = 0.25);

    run.run_until(|run| run.scene().shape_count() == 3);
    assert_close(run.time(), (320.0 - 20.0 - 60.0) / 200.0);
    assert_eq!(
        ["ball", "floor", "block"].map(|name| run.shape(name).property(prop::FILL)),
        [ORANGE, GREEN, RED]
    );
    assert_at(run.run_to(2.75).shape("ball").pos(), (120.0 + 200.0 * 1.55, 300.0));
    assert_frame!(run, "drop_and_slide/slide", scale = 0.25);

    assert_close(run.run_to_end().time(), 1.2 + (460.0 - 20.0 - 120.0) / 200.0);
    assert!(distance(run.shape("ball").pos(), Vec2::new(440.0, 300.0)) > 50.0);
    assert_frame!(run, "drop_and_slide/end", scale = 0.25);
}

#[test]
fn breakout_clears_many_bricks_and_stops_at_the_top() {
    let mut run = TestRun::new(&demo::breakout::story());
    let bricks = |run: &TestRun| run.shape("bricks").members().len();
    assert_eq!(bricks(&run), 32);
    assert_frame!(run, "breakout/start", scale = 0.5);

    run.run_until(|run| bricks(run) == 31);
    assert_eq!(run.frame(), ((330.0 - 7.0 - 128.0) / 260.0 * 60.0f64).ceil() as u64);
    assert_at(run.shape("ball").velocity(), (140, 260));
    while run.step() {
        let ball = run.shape("ball");
        assert_close(ball.velocity().length(), 140f64.hypot(260.0));
        assert!((7.0 - 1e-6..473.000001).contains(&ball.pos().x) && ball.pos().y < 353.000001);
    }
    assert_close(run.shape("ball").pos().y, 7.0);
    assert!((1..=16).contains(&bricks(&run)));
    assert_frame!(run, "breakout/end", scale = 0.5);
    assert!(
        finished_at_each_fps(&demo::breakout::story())
            .iter()
            .all(|other| bricks(other) == bricks(&run))
    );
}

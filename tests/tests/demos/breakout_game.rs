use anim_core::prelude::*;
use anim_core::testing::{TestRun, assert_frame};
use anim_core::{RunOptions, prop};
use tests::assert_close;

use crate::demo::breakout_game::story;

fn game(seed: u64) -> TestRun {
    TestRun::with_options(&story(), &RunOptions::new().seed(seed))
}

fn banner(run: &TestRun) -> String {
    run.shape("banner").property(prop::TEXT)
}

#[test]
fn the_paddle_follows_the_mouse_and_the_keys_and_carries_the_ball() {
    let mut run = game(1);
    assert_eq!(run.move_mouse((100, 9)).shape("ball").pos().x, 100.0);
    assert_close(
        run.press(Key::Right).run_for(0.5).release(Key::Right).shape("paddle").pos().x,
        100.0 + 560.0 * 31.0 / 60.0,
    );
    assert_eq!(run.move_mouse((-50, 9)).shape("paddle").property(prop::LEFT), 0.0);
}

#[test]
fn the_paddle_aims_the_ball() {
    for (offset, degrees) in [(0.0, 0.0), (24.0, 30.0), (-36.0, -45.0)] {
        let mut run = game(1);
        run.tap(Key::Space).run_until(|run| {
            run.shape("ball").velocity().y > 0.0 && run.shape("ball").pos().y > 400.0
        });
        let (pos, velocity) = (run.shape("ball").pos(), run.shape("ball").velocity());
        let landing = pos.x + velocity.x * (439.0 - 7.0 - pos.y) / velocity.y;
        run.move_mouse((landing - offset, 0.0))
            .run_until(|run| run.shape("ball").velocity().y < 0.0);
        assert_close(run.shape("ball").velocity().angle().to_degrees(), degrees - 90.0);
    }
}

#[test]
fn a_good_player_wins_and_a_wild_paddle_never_traps_or_loses_the_ball() {
    let mut run = game(1);
    assert_frame!(run.tap(Mouse::Left).run_for(1.15), "breakout_game/shards", scale = 0.5);
    let mut frames_at_the_paddle = 0;
    while !banner(&run).contains("win") {
        assert!(run.time() < 1500.0 && run.number("lives") == 3.0);
        if banner(&run).contains("serve") {
            run.tap(Key::Space);
        }
        let ball = run.shape("ball").pos();
        let jitter = (run.frame() * 7919 % 81) as f64 - 40.0;
        let is_away = run.frame().is_multiple_of(2) && ball.y < 436.0;
        run.move_mouse((if is_away { 640.0 - ball.x } else { ball.x + jitter }, 0.0));
        frames_at_the_paddle = if ball.y > 425.0 { frames_at_the_paddle + 1 } else { 0 };
        assert!(frames_at_the_paddle < 15, "stuck at {} s", run.time());
    }
    let hits_needed =
        |level: i32| (0..3 + level).map(|row| 10 * (level + 1 - row).max(1)).sum::<i32>();
    assert_eq!(
        (run.number("level"), run.number("score")),
        (3.0, f64::from(10 * (1..=3).map(hits_needed).sum::<i32>()))
    );
}

#[test]
fn three_misses_end_the_game_and_r_restarts_it() {
    let mut run = game(2);
    for lives in [2.0, 1.0, 0.0] {
        run.move_mouse((320, 0)).tap(Key::Space);
        while run.number("lives") > lives {
            let far_side = if run.shape("ball").pos().x < 320.0 { 640 } else { 0 };
            run.move_mouse((far_side, 0));
        }
    }
    assert!(banner(&run).contains("Game over"));
    assert_frame!(run, "breakout_game/lost", scale = 0.5);
    run.tap(Key::R);
    assert_eq!(
        (run.number("lives"), run.number("score"), run.shape("bricks").members().len()),
        (3.0, 0.0, 40)
    );
}

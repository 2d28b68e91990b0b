use anim_core::prelude::*;
use anim_core::testing::{TestRun, TestShape, assert_frame};
use anim_core::{Kind, prop};

use crate::demo::minesweeper::story;
use crate::{played, shows, texts};

fn tiles(run: &TestRun) -> Vec<TestShape<'_>> {
    run.all(Kind::Rect).into_iter().filter(|rect| rect.property(prop::WIDTH) == 38.0).collect()
}

fn count(run: &TestRun, property: &str) -> usize {
    tiles(run).iter().filter(|tile| tile.get(property)).count()
}

#[test]
fn the_recorded_game_is_paused_once_and_won() {
    let mut run = played(&story(), "minesweeper");
    assert_frame!(run.run_to(0.6), "minesweeper/menu", scale = 0.5);

    run.run_until(|run| shows(run, "Paused")).run_for(0.5);
    assert_frame!(run, "minesweeper/paused", scale = 0.5);
    let (cols, rows, all) = (11, 9, tiles(&run));
    assert_eq!((all.len(), count(&run, "mine")), (cols * rows, 16));
    for (index, tile) in all.iter().enumerate() {
        let is_beside = |other: usize| {
            (other % cols).abs_diff(index % cols) < 2 && (other / cols).abs_diff(index / cols) < 2
        };
        let mines = (0..all.len()).filter(|&other| is_beside(other) && all[other].get("mine"));
        assert_eq!(tile.get::<f64>("near"), mines.count() as f64);
    }

    run.run_until(|run| shows(run, "Cleared!"));
    assert_eq!(count(&run, "open"), cols * rows - 16);
    run.run_until(|run| shows(run, "Minesweeper"));
    assert_eq!(texts(&run), ["Minesweeper", "Easy", "Medium", "Hard"]);
}

fn easy_game(seed: u64) -> TestRun {
    let mut run = TestRun::with_options(&story(), &RunOptions::new().seed(seed));
    run.run_for(0.1).click((150, 300)).click((173, 133));
    run
}

#[test]
fn the_first_click_opens_a_clearing_and_a_mine_ends_the_game() {
    for seed in 0..3 {
        let mut run = easy_game(seed);
        assert!(count(run.run_for(1.0), "open") >= 4);
        let mine: Vec2 = tiles(&run).iter().find(|tile| tile.get("mine")).unwrap().get("world_pos");
        run.move_mouse(mine).tap(Mouse::Right).click(mine).run_for(1.0);
        assert!(shows(&run, "Mines 7") && !shows(&run, "Boom"));
        assert!(shows(run.tap(Mouse::Right).click(mine).run_for(1.0), "Boom"));
    }
}

#[test]
fn a_pause_stops_the_clock_and_giving_up_goes_to_the_menu() {
    let mut run = easy_game(1);
    run.run_for(2.5).tap(Key::Escape).run_for(3.0).click((235, 300)).run_for(0.6);
    assert!(texts(&run).iter().any(|text| text.ends_with("Time 3")));
    run.tap(Key::Escape).run_for(0.1).click((405, 300));
    assert!(shows(&run, "Minesweeper") && tiles(&run).is_empty());
}

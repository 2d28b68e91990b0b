//! Plays Tetris by key presses.

use anim_core::prelude::*;
use anim_core::testing::{TestRun, assert_frame};
use anim_core::{Input, RunOptions};

use crate::demo::tetris::{Piece, story_from};

const BAR: u8 = 1;
const SQUARE: u8 = 2;

/// A well with this picture at its bottom.
fn well(art: &str) -> Cells {
    let (bottom, mut pile) = (Cells::from_art(art), Cells::new(10, 20));
    (0..bottom.rows())
        .for_each(|row| pile.row_mut(20 - bottom.rows() + row).copy_from_slice(bottom.row(row)));
    pile
}

fn game(pile: &Cells, first_kind: u8) -> TestRun {
    let games = (0..200).map(|seed| {
        TestRun::with_options(&story_from(pile.clone()), &RunOptions::new().seed(seed))
    });
    games.into_iter().find(|run| piece(run).kind == first_kind).unwrap()
}

fn piece(run: &TestRun) -> Piece {
    run.get("piece")
}

/// All within one frame.
fn tap(run: &mut TestRun, key: Key, times: usize) {
    run.send_all([Input::Down(key.into()), Input::Up(key.into())].repeat(times));
}

fn drop_upright_bar_at_the_right(run: &mut TestRun) {
    run.tap(Key::K);
    tap(run, Key::L, 9);
    run.tap(Key::Enter).run_for(0.3);
}

#[test]
fn every_piece_turns_about_a_fixed_square_unless_a_wall_is_in_the_way() {
    for (kind, turns, to_wall) in (1..=7).flat_map(|kind| {
        (0..4).flat_map(move |turns| [Key::J, Key::L].map(|key| (kind, turns, key)))
    }) {
        let mut run = game(&well(""), kind);
        tap(&mut run, Key::Space, 3);
        tap(&mut run, Key::K, turns);
        tap(&mut run, to_wall, 9);
        let before = piece(&run).squares;
        assert!(before.iter().any(|&(col, _)| col == if to_wall == Key::J { 0 } else { 9 }));

        for (key, angle) in [(Key::K, PI / 2.0), (Key::Up, PI / 2.0), (Key::I, -PI / 2.0)] {
            let point = |(col, row): (i64, i64)| Vec2::new(col as f64, row as f64);
            let turned = before
                .map(|square| point(before[0]) + (point(square) - point(before[0])).rotate(angle));
            let turned = turned.map(|square| (square.x.round() as i64, square.y.round() as i64));
            let is_allowed = kind != SQUARE && turned.iter().all(|(col, _)| (0..10).contains(col));
            assert_eq!(
                piece(run.clone().tap(key)).squares,
                if is_allowed { turned } else { before },
                "kind {kind}, {turns} turns"
            );
        }
    }
}

#[test]
fn the_pile_blocks_moves_and_turns() {
    let mut run = game(&well(&"..#..#....\n".repeat(17)), BAR);
    let flat = piece(&run);
    run.tap(Key::K);
    tap(&mut run, Key::Down, 5);
    tap(&mut run, Key::Left, 5);
    run.tap(Key::K).tap(Key::I);
    assert_ne!(piece(&run), flat);
    assert_eq!(piece(&run).squares, [(3, 6), (3, 5), (3, 7), (3, 8)]);
}

#[test]
fn one_to_four_rows_go_at_once_and_score() {
    for (rows, score) in [(1, 100.0), (2, 300.0), (3, 500.0), (4, 800.0)] {
        let mut run = game(&well(&format!("7.........\n{}", "333333333.\n".repeat(rows))), BAR);
        drop_upright_bar_at_the_right(&mut run);
        let mut expected = well(&".........1\n".repeat(4 - rows));
        expected[(0, 19)] = 7;
        assert_eq!(
            (run.get("pile"), run.number("lines"), run.number("score")),
            (expected, rows as f64, score)
        );
    }
}

#[test]
fn rows_that_are_not_adjacent_go_together_after_a_flash() {
    let mut run = game(&well("222222222.\n33.333333.\n444444444.\n5555.5555."), BAR);
    run.tap(Key::K);
    tap(&mut run, Key::Right, 9);
    assert_frame!(run, "tetris/ghost", scale = 0.5);
    assert_frame!(run.tap(Key::Enter).run_for(0.05), "tetris/flash", scale = 0.5);
    assert_eq!(run.run_for(0.3).get::<Cells>("pile"), well("33.3333331\n5555.55551"));
}

#[test]
fn held_keys_repeat_and_space_drops_faster() {
    let mut run = game(&well(""), BAR);
    assert_eq!(piece(run.press(Key::L).run_for(0.15)).squares[0], (5, 1));
    assert_eq!(piece(run.run_for(0.1).release(Key::L)).squares[0], (7, 1));
    assert_eq!(piece(run.run_to(0.8)).squares[0], (7, 2));
    assert_eq!(piece(run.press(Key::Space).run_for(0.4)).squares[0], (7, 13));
    assert_eq!(run.run_for(0.3).get::<Cells>("pile"), well("......1111"));
}

#[test]
fn nothing_happens_while_paused() {
    let mut run = game(&well(""), BAR);
    let before = piece(&run);
    run.tap(Key::P).tap(Key::J).tap(Key::K).tap(Key::Space).tap(Key::Enter).run_for(5.0);
    assert_eq!((piece(&run), run.get::<Cells>("pile").count()), (before, 0));
    assert_ne!(piece(run.tap(Key::P).run_for(1.0)), before);
}

#[test]
fn the_game_ends_when_a_new_piece_overlaps_the_pile_and_can_be_restarted() {
    let mut run = game(&well(""), BAR);
    let mut kinds = Vec::new();
    while !run.get::<bool>("game_over") {
        kinds.push(piece(&run).kind);
        assert_eq!(run.tap(Key::Enter).get::<Cells>("pile").count(), 4 * kinds.len());
    }
    kinds[..7].sort_unstable();
    assert_eq!(kinds[..7], [1, 2, 3, 4, 5, 6, 7]);
    let pile: Cells = run.get("pile");
    assert!(piece(&run).squares.iter().any(|&(col, row)| pile.get(col, row) != Some(0)));
    assert_eq!(run.tap(Key::J).tap(Key::Enter).run_for(2.0).get::<Cells>("pile"), pile);
    assert_frame!(run, "tetris/game_over", scale = 0.5);

    run.tap(Key::R);
    assert_eq!((run.get("game_over"), run.get::<Cells>("pile").count()), (false, 0));
}

/// Lower, flatter and with fewer holes is better.
fn badness(pile: &Cells) -> i64 {
    let heights: Vec<i64> = (0..10)
        .map(|col| (0..20).find(|&row| pile[(col, row)] != 0).map_or(0, |row| 20 - row as i64))
        .collect();
    let (total, steps): (i64, i64) =
        (heights.iter().sum(), heights.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum());
    5 * total + 2 * steps + 4 * (total - pile.count() as i64)
}

#[test]
fn ten_lines_raise_the_level_and_the_speed() {
    let mut run = game(&well(""), BAR);
    while run.number("lines") < 10.0 {
        let outcomes = (0..4).flat_map(|turns| (0..10).map(move |steps| (turns, steps))).map(
            |(turns, steps)| {
                let mut trial = run.clone();
                tap(&mut trial, Key::K, turns);
                tap(&mut trial, Key::J, 9);
                tap(&mut trial, Key::L, steps);
                trial.tap(Key::Enter).run_for(0.25);
                trial
            },
        );
        run = outcomes.min_by_key(|trial| badness(&trial.get("pile"))).unwrap();
        assert!(!run.get::<bool>("game_over"));
    }
    assert_eq!(run.number("level"), 2.0);
    let row = piece(run.tap(Key::Enter).run_for(0.25)).squares[0].1;
    assert_eq!(piece(run.run_for(5.0 * 0.8 * 0.8)).squares[0].1, row + 5);
}

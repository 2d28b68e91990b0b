use anim_core::prelude::*;
use anim_core::testing::{TestRun, assert_frame};

use super::{Board, parse_flags, size, start, view};

fn gun() -> Board {
    start::starting_board(&parse_flags(&[]).unwrap(), 0).unwrap()
}

#[test]
fn the_gun_adds_a_glider_every_thirty_generations_and_cells_age() {
    let mut run = TestRun::new(&view::story(gun(), Some(120)));
    assert_eq!(
        (run.run_to_end().number("generation"), run.number("population")),
        (120.0, 36.0 + 4.0 * 5.0)
    );
    let ages: Cells = run.get("ages");
    assert_eq!((ages.count(), ages.as_slice().iter().max()), (56, Some(&121)));
    assert_frame!(run, "life/gun");
}

#[test]
fn it_pauses_steps_and_changes_speed() {
    let mut run = TestRun::new(&view::story(gun(), None));
    assert_eq!(run.tap(Key::Space).run_for(1.0).number("generation"), 0.0);
    assert_eq!(run.tap(Key::N).tap(Key::N).run_for(1.0).number("generation"), 2.0);
    let before = run.tap(Key::Up).tap(Key::Up).tap(Key::Space).run_for(0.5).number("generation");
    assert_eq!(run.run_for(1.0).number("generation"), before + 120.0);
    assert_eq!(run.tap(Key::C).run_for(0.1).number("population"), 0.0);
}

#[test]
fn the_mouse_draws_and_erases_without_gaps() {
    let mut run = TestRun::new(&view::story(Board::new(size(60, 20)), None));
    let middle_of = |col: i32, row: i32| (col * 15 + 7, row * 15 + 7);
    run.tap(Key::Space)
        .move_mouse(middle_of(10, 5))
        .press(Mouse::Left)
        .move_mouse(middle_of(13, 5))
        .release(Mouse::Left);
    run.move_mouse(middle_of(10, 5)).tap(Mouse::Right).tap(Key::N);
    assert_eq!(super::live_cells(&run.get("board")), [(12, 4), (12, 5), (12, 6)]);
}

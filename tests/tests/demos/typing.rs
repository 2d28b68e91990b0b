use anim_core::prelude::*;
use anim_core::testing::assert_frame;

use crate::demo::typing::story;
use crate::{played, shows, texts};

#[test]
fn each_right_letter_scores_and_three_landings_end_the_game() {
    // One letter of the file is wrong, and one is typed during a pause.
    let score = include_str!("../../../docs/gallery/typing.input").matches(" type ").count() - 2;
    let mut run = played(&story(), "typing");
    run.run_until(|run| shows(run, "Paused"));
    assert_frame!(run, "typing/paused", scale = 0.5);
    let before = run.draw();
    assert!(run.run_for(0.6).draw() == before);

    run.run_until(|run| shows(run, &format!("Score {score}     Lives 3")));
    run.run_until(|run| texts(run)[0].contains("Enter"));
    assert_eq!(texts(&run), [format!("Score {score}, best {score}\nPress Enter to play again")]);
    assert!(shows(run.tap(Key::Enter), "Score 0     Lives 3"));
}

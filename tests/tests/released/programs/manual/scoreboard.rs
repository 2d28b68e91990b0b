//! From `docs/tutorial.md`.

use anim_core::prelude::*;

fn scoreboard(board: ShapeRef) -> Command {
    script! {
        let label = text { parent: board };
        bind label.text = format!("Score: {}", board.value);
        on pressed(Key::R) { board.value = 0; }
        wait forever;
    }
}

pub fn story() -> Animation {
    let story = animation! {
        let board = group { pos: (320, 40) };
        meanwhile play scoreboard(board);
        repeat 3 { wait 1s; board.value += 10; }
        tween board.opacity to 0 over 1s;
    };
    story
}

//! From `docs/language.md`.

use anim_core::prelude::*;

pub fn story() -> Animation {
    animation! {
        let (width, height) = canvas.size;
        let queue = [3, 1, 2];
        queue.push(queue.iter().sum());
        let first = queue.remove(0);
        let verdict = if first > 2 { "big" } else { format!("only {first}") };
        let steps: Vec<u8> = [1, 2];
        let board = Cells::from_art(".#.\n###");
        board[0, 0] = board[1, 0] + steps[1];
    }
}

use anim_core::prelude::*;

#[derive(Clone)]
struct Piece {
    col: i32,
}

fn main() {
    let _story = animation! {
        let piece = Piece { col: 0 };
        piece.fall();
        //    ^^^^ E0599 Piece
    };
}

use anim_core::prelude::*;

#[derive(Clone)]
struct Piece {
    col: i32,
}

fn main() {
    let _story = animation! {
        let piece = Piece { col: 0 };
        bind piece.col = 1;
        //   ^^^^^ `bind` takes a property of a shape, such as `label.x`
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        if true { let ball = circle {}; }
        remove ball;
        //     ^^^^ E0425
    };
}

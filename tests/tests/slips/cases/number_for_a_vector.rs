use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add circle { pos: 100 };
        //                ^^^ `pos` takes a vector, such as `(100, 50)`, but this is a number
    };
}

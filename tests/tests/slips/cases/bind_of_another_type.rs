use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let gap = 0;
        bind gap = (1, 2);
        //         ^^^^^^ `gap` takes a number, but this is a vector
    };
}

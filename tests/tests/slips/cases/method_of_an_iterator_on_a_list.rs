use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let scores = [1, 2];
        let total = scores.sum();
        //                 ^^^ E0599 Vec
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let scores = [1, 2];
        scores.psh(3);
        //     ^^^ E0599 Vec push
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let score = 0;
        score = "none";
        //      ^^^^^^ `score` takes a number, but this is text
    };
}

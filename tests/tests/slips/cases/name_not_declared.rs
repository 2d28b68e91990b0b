use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        score += 1;
    //  ^^^^^ `score` is not a variable of this animation; declare it first, as in `let score = …;`
    };
}

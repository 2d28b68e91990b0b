use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        bind gap = time;
        //   ^^^ `gap` is not a variable of this animation; declare it first, as in `let gap = …;`
    };
}

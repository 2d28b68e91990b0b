use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let speed 5;
        //        ^ expected `=` and a first value, as in `let score = 0;`
        wait speed * 1s;
    };
}

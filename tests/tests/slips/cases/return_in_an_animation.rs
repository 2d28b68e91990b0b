use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        return 1;
     // ^^^^^^ only a `script!` can `return`; to end the animation, write `stop;`
    };
}

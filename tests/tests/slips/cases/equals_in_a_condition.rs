use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let lives = 3;
        if lives = 0 { stop; }
        //       ^ to compare, write `==`
    };
}

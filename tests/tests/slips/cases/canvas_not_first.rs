use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        canvas { size: (100, 100) }
    //  ^^^^^^ `canvas { … }` goes once, at the very start of an `animation!`
        wait 1s;
    };
}

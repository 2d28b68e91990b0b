use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        circle { radius: 10 };
    //  ^^^^^^ write `add circle { … };`, or `let name = circle { … };`
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let (left, right) = (circle {}, circle {});
        remove left, right;
        //         ^ a command takes one shape; for several, use a group, or `together for s in [a, b] { … }`
    };
}

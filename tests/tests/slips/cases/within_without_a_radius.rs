use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let flock = group {};
        let near = flock.within((0, 0));
        //               ^^^^^^ E0061
    };
}

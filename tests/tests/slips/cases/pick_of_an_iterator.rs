use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let speeds = [1, 2];
        let speed = pick(speeds.iter());
        //               ^^^^^^ E0277 collect
    };
}

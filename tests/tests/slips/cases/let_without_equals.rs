use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let speed 5;
        wait speed * 1s;
    };
}

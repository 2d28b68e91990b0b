use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { color: RED };
    };
}

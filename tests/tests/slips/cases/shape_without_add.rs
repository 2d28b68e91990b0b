use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        circle { radius: 10 };
    };
}

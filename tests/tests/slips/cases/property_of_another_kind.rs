use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let wall = rect { radius: 10 };
    };
}

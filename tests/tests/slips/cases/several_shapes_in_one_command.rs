use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let (left, right) = (circle {}, circle {});
        remove left, right;
    };
}

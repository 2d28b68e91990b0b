use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        canvas { width: 100 }
    };
}

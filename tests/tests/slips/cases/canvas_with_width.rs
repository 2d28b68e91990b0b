use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        canvas { width: 100 }
        //       ^^^^^ the canvas has no `width`; write `size: (640, 480)`
    };
}

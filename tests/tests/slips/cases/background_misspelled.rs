use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        canvas.backgrund = RED;
        //     ^^^^^^^^^ E0609 background
    };
}

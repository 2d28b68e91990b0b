use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        canvas { size: (100, 100) }
        wait 1s;
    };
}

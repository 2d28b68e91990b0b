use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        tween ball.x to 100 in 1s;
    };
}

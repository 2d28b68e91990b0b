use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        bind ball.x = random(0, 100);
        //            ^^^^^^ a `bind` is worked out again and again, so it cannot use `random`; put the value in a `let` before it
    };
}

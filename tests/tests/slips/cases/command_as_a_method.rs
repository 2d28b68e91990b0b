use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        ball.remove();
        //   ^^^^^^ a shape has no method `remove`; write the command first, as in `remove ball`
    };
}

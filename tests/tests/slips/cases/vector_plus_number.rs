use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        jump ball to ball.pos + 10;
        //                    ^ a vector and a number do not add up; write the number as a vector, such as `(10, 0)`
    };
}

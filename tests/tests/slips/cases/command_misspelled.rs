use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        remvoe ball;
    //  ^^^^^^ there is no command `remvoe`; did you mean `remove`?
    };
}

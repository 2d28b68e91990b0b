use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        move ball until ball hits edge.lft;
        //                             ^^^ E0609 left
    };
}

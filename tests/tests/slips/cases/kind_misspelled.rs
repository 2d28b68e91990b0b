use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = cirle { radius: 10 };
        //         ^^^^^ there is no kind of shape called `cirle`; did you mean `circle`?
        move ball until ball hits edge.top;
    };
}

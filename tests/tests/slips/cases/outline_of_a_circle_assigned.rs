use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle {};
        let other = rect {};
        ball.outline = other.outline;
        //   ^^^^^^^ `outline` can only be read; a `path` can be given one
    };
}

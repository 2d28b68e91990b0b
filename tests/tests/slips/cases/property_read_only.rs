use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        ball.left = 0;
        //   ^^^^ `left` can only be read; set `x` or `y`, with an `anchor` such as `Anchor::Left`
    };
}

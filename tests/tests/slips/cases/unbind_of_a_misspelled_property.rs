use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle {};
        unbind ball.raduis;
        //          ^^^^^^ a circle has no `raduis`; did you mean `radius`?
    };
}

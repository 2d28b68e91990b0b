use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle {};
        add path { outline: ball };
        //                  ^^^^ `outline` takes an outline, such as `ball.outline`, but this is a circle
        add view { target: ball };
        //                 ^^^^ `target` takes a vector, such as `(100, 50)`, but this is a circle
    };
}

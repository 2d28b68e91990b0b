use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { color: RED };
        //                  ^^^^^ a circle has no `color`; did you mean `fill`?
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { raduis: 10 };
        //                  ^^^^^^ a circle has no `raduis`; did you mean `radius`?
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        move bal for 1s;
        //   ^^^ E0425 ball
    };
}

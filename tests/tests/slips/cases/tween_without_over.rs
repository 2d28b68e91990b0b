use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        tween ball.x to 100 in 1s;
        //                  ^^ expected `over`, as in `tween ball.x to 100 over 1s;`
    };
}

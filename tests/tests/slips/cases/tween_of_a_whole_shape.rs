use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        tween ball to (100, 100) over 1s;
        //    ^^^^ name the property to change, as in `tween ball.pos to …`
    };
}

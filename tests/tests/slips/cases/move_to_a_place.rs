use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        move ball to (100, 100);
        //        ^^ `move` goes by the shape's `velocity`; to go to a place, write `tween ball.pos to … over 1s;` or `jump ball to …;`
    };
}

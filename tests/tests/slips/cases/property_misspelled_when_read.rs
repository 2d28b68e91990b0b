use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        wait until ball.velocty.x > 3;
        //              ^^^^^^^ a circle has no `velocty`; did you mean `velocity`?
    };
}

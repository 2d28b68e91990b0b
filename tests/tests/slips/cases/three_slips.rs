use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { raduis: 10 };
        wait 250;
        move ball until ball hits wal;
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 }
        //                ^^^^^^^^^^^^^^ after this, write `;`
        move ball for 1s;
    };
}

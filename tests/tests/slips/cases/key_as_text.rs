use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        wait until pressed("space");
        //                 ^^^^^^^ `pressed` takes a value such as `Key::Space`, but this is text
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        repeat {
            on pressed(Key::Q) { break; }
            wait 1s;
        }
    };
}

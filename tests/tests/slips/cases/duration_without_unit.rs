use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        wait 250;
    };
}

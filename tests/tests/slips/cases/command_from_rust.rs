use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        loop { wait 1s; }
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let flock = group {};
        remove flock.nearest((0, 0));
        //     ^^^^^^^^^^^^^^^^^^^^^ E0308 Option
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let sizes = [1];
        sizes = 2;
        //      ^ E0308 Vec
    };
}

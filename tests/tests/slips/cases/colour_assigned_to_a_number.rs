use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let sizes = [1];
        sizes[0] = RED;
        //         ^^^ expected `f64`, found `anim_core::Color`
    };
}

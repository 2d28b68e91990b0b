use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add circle { radius: RED };
        //                   ^^^ E0308 f64 Color
    };
}

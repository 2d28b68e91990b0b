use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add circle { radius: RED };
        //                   ^^^ E0277 expected f64 Color
    };
}

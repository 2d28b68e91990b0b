use anim_core::prelude::*;

fn flag() -> Script<bool> {
    script! { return RED; }
    //               ^^^ E0277 expected bool Color
}

fn main() {
    let _story = animation! {
        play flag();
    };
}

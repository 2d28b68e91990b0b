use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add rectangle { size: (20, 20) };
    };
}

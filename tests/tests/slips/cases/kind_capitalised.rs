use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add Circle { radius: 10 };
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        wait until pressed(Key::Spacebar);
        //                      ^^^^^^^^ E0599 Key
    };
}

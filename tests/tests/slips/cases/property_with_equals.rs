use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add circle { radius = 10 };
        //                  ^ write `:` between a name and its value, as in `radius: …`
    };
}

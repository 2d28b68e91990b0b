use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add rectangle { size: (20, 20) };
        //  ^^^^^^^^^ there is no kind of shape called `rectangle`; did you mean `rect`?
    };
}

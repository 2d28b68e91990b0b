use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add circle { fill: hex("#ff88g0") };
        //                     ^^^^^^^^^ this is not a colour: write 3, 4, 6 or 8 of the digits 0-9 and a-f, as in `hex("#ff8800")`
    };
}

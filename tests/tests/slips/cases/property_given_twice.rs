use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add circle { fill: RED, radius: 5, fill: BLUE };
        //                                 ^^^^ `fill` is given twice; keep one
    };
}

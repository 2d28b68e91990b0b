use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add circle { fill: PURPEL };
        //                 ^^^^^^ E0425 PURPLE
    };
}

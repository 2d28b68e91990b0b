use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add circle {
            radius: 10
        //          ^^ after this, write `,`
            fill: RED,
        };
    };
}

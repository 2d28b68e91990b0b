use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let card = rect {};
        card.hovered = true;
        //   ^^^^^^^ `hovered` can only be read
    };
}

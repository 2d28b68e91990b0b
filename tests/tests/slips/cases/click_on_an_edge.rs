use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        wait until mouse clicks edge;
        //                      ^^^^ `mouse clicks` takes a shape, a group or a list of shapes
    };
}

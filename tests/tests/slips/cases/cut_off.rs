use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        move ball until ball hits
        //                   ^^^^ after this, write a shape, a group or an edge, as in `ball hits edge.top`
    };
}

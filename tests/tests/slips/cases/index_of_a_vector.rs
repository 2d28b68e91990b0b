use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let step = (3, 4);
        let across = step[0];
        //                ^ E0608 Vec2
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let step = (3, 4);
        let far = step.lenght();
        //             ^^^^^^ E0599 Vec2 length
    };
}

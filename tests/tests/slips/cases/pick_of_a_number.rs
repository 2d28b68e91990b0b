use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let die = pick(6);
        //        ^^^^ E0277
    };
}

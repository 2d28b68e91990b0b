use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let name = "ada";
        let loud = name.upper();
        //              ^^^^^ E0599 String
    };
}

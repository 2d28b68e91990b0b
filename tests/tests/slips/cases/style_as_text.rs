use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add line { cap: "round" };
        //              ^^^^^^^ `cap` takes a value such as `Cap::Round`, but this is text
        add rect { blend: "add" };
        //                ^^^^^ `blend` takes a value such as `Blend::Multiply`, but this is text
    };
}

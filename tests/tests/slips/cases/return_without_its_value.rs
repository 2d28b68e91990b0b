use anim_core::prelude::*;

fn main() {
    let _story = script! {
        if time > 1 { return; }
        //            ^^^^^^ this script gives a value back, so each `return` needs one
        return 1;
    };
}

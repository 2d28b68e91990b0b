use anim_core::prelude::*;

properties! { armed: bool = "no" }
//                          ^^^^ expected `bool`, found `&str`

fn main() {
    let _story = animation! {
        wait 1s;
    };
}

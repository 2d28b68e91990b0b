use anim_core::prelude::*;

properties! { health: f64, armed: bool = false }
//            ^^^^^^ `health` needs the value that shapes have at first, as in `hp: f64 = 3.0`

fn main() {
    let _story = animation! {
        wait 1s;
    };
}

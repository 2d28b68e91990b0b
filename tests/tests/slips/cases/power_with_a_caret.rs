use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let side = 3;
        let area = side ^ 2;
        //              ^ `^` is not a power; write `pow(base, exponent)`
    };
}

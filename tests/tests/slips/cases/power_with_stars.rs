use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let side = 3;
        let area = side ** 2;
        //              ^ this is not a power; write `pow(base, exponent)`
        wait area * 1s;
    };
}

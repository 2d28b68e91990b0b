use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let sides = [3];
        let area = sides[0] ^ 2;
        //                  ^ this is not a power; write `pow(base, exponent)`
        wait area * 1s;
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let heights = [1, 2];
        tween heights to [2, 1] over 1s;
        //    ^^^^^^^ `Vec<f64>` cannot be tweened
    };
}

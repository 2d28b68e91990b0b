use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let speeds = [1, 2];
        move speeds for 1s;
        //   ^^^^^^ `move` takes a shape or a list of shapes, but this is `Vec<f64>`
    };
}

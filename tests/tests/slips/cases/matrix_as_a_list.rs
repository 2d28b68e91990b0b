use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add group { matrix: [1, 0, 0, 1] };
        //                  ^^^^^^^^^^^^ `matrix` takes a value such as `Matrix::new(1, 0.5, 0, 1)`, but this is a list
    };
}

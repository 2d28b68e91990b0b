use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let rows = [[0; 2]; 2];
        let first = rows[0, 1];
        //              ^^^^^^ a list takes one number as its index; for a list of lists, write `rows[row][col]`
    };
}

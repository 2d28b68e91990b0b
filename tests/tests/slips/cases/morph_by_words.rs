use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let (a, b) = (text {}, text {});
        morph a into b by words over 1s;
        //                ^^^^^ expected `parts` or `outline`, as in `morph a into b by parts over 1s;`
    };
}

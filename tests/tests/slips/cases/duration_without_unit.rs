use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        wait 250;
        //   ^^^ a duration needs its unit: write `250ms` or `250s`
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        wait 2sec;
        //   ^^^^ there is no unit `sec`; write `2s`
    };
}

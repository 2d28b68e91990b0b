use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { raduis: 10 };
        //                  ^^^^^^ a circle has no `raduis`; did you mean `radius`?
        wait 250;
        //   ^^^ a duration needs its unit: write `250ms` or `250s`
        move ball until ball hits wal;
        //                        ^^^ E0425
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        repeat {
            on pressed(Key::Q) { break; }
        //                       ^^^^^ `break` cannot leave the task that it is in; cut the loop off from outside, as in `repeat { … } until done;`
            wait 1s;
        }
    };
}

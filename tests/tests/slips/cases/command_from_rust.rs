use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        loop { wait 1s; }
    //  ^^^^ there is no command `loop`; did you mean `repeat`?
    };
}

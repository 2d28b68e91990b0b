use anim_core::prelude::*;

fn pause() -> Command {
    script! { wait 1s; }
}

fn main() {
    let _story = animation! {
        pause();
    //  ^^^^^^^ this makes a command, but does not play it
    };
}

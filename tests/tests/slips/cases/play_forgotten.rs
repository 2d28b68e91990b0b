use anim_core::prelude::*;

fn pause() -> Command {
    script! { wait 1s; }
}

fn main() {
    let _story = animation! {
        pause();
    };
}

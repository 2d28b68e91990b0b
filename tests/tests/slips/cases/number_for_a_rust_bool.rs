use anim_core::prelude::*;

fn blink(_is_on: bool) -> Command {
    script! { wait 1s; }
}

fn main() {
    let _story = animation! {
        play blink(1);
        //         ^ expected `bool`, found `f64`
    };
}

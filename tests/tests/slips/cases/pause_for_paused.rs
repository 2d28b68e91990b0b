use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        { wait 1s; } pause while held(Key::P);
        //           ^^^^^ write `paused while` after the command to pause, as in `{ … } paused while menu.visible;`
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        scene { wait 1s; }
     // ^^^^^ a scene needs a name, as in `scene "Intro" { … }`
    };
}

use anim_core::prelude::*;

fn grow(target: ShapeRef) -> Command {
    script! { tween target.scael to 2 over 1s; }
        //                 ^^^^^ E0609 scale
}

fn main() {
    let _ = grow;
}

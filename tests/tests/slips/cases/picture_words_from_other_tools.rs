use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add rect { flip_x: true };
        //         ^^^^^^ a rect has no `flip_x`; did you mean `scale_x`?
        add rect { shadow_color: RED };
        //         ^^^^^^^^^^^^ a rect has no `shadow_color`; did you mean `shadow`?
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add text { bold: true };
        //         ^^^^ a text has no `bold`; did you mean `font_weight`?
    };
}

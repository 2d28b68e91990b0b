use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let score = 0;
        add text { text: score };
        //               ^^^^^ `text` takes text, such as `"Hello"` or `format!("{score}")`, but this is a number
    };
}

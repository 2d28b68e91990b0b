use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add circle { fill: "red" };
        //                 ^^^^^ `fill` takes a colour, such as `RED` or `hex("#ff8800")`, but this is text
    };
}

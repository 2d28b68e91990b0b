use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add circle { fill: #ff8800 };
        //                 ^^^^^^^ write this colour as `hex("#ff8800")`
    };
}

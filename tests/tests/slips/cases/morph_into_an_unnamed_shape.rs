use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let title = text { text: "Before" };
        morph title into text { text: "After" } over 1s;
        //               ^^^^ give this shape a name first, as in `let next = text { … };`
    };
}

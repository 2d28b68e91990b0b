use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add Circle { radius: 10 };
        //  ^^^^^^ there is no kind of shape called `Circle`; did you mean `circle`?
    };
}

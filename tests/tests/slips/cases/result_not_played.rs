use anim_core::prelude::*;

fn count() -> Script<f64> {
    script! { return 1; }
}

fn main() {
    let _story = animation! {
        count();
     // ^^^^^^^ this makes a command, but does not play it
    };
}

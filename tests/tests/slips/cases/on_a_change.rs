use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let score = 0;
        on score changes { stop; }
        //       ^^^^^^^ `on` takes a hit, a press or a bool that turns true; to follow a value, `bind` to it, or write `let seen = score; wait until score != seen;` in a `repeat`
        wait forever;
    };
}

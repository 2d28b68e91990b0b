use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        let wall = rect { size: (20, 200) };
        on ball hits wall { bounce ball; }
    //  ^^ this runs in the background until its block ends, and the block ends at once; put a command that takes time after it, such as `wait forever;`. If what follows the block must not wait, start the whole block in the background: `meanwhile if`, `meanwhile together for` or `meanwhile play`
    };
}

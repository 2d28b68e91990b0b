use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let b = circle {};
        let ball = circle {};
        add path { outline: ball.union(b) };
        //                       ^^^^^ a shape has no method `union`; outlines have, as in `ball.placed_outline().union(…)`
    };
}

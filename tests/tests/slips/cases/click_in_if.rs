use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let button = rect {};
        if mouse clicks button { stop; }
        //       ^^^^^^ `mouse clicks` is an event, so it goes first after `on` or `until`; to ask what the pointer is over now, write `shape.hovered`
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        let wall = rect { size: (20, 200) };
        if ball hits wall { stop; }
        //      ^^^^ `hits` is an event, so it goes first after `on` or `until`; to ask whether they are in contact now, write `touches`
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        wait 1s paused while pressed(Key::P);
        //                   ^^^^^^^ `pressed` is an event, so it goes first after `on` or `until`; to ask whether a key is down now, write `held`
    };
}

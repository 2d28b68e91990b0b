use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ready = true;
        on ready && pressed(Key::Space) { stop; }
        //          ^^^^^^^ `pressed` is an event, so it goes first after `on` or `until`; to ask whether a key is down now, write `held`
        wait forever;
    };
}

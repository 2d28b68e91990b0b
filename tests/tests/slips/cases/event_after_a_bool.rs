use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ready = true;
        on ready && pressed(Key::Space) { stop; }
        wait forever;
    };
}

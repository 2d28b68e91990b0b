use anim_core::prelude::*;

fn show(_: impl std::fmt::Display) {}

fn main() {
    let _story = animation! {
        show(1);
        //   ^ E0283
    };
}

use anim_core::prelude::*;

fn report(_: &u8) {}

fn main() {
    let _story = animation! {
        let scores: Vec<u8> = [1, 2];
        report(&scores["ada"]);
        //             ^^^^^ E0277 u8
    };
}

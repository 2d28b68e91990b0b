use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        wait until keyboard types 'y';
        //                        ^^^ expected a name for the character, as in `keyboard types letter`, or `keyboard types letter && letter == 'y'`
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        let wall = rect { size: (20, 200) };
        move ball until ball hit wall;
        //                   ^^^ write `hits` for the moment of contact, or `touches` for as long as it lasts
    };
}

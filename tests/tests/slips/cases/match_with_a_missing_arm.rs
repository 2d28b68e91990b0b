use anim_core::prelude::*;

#[derive(Clone)]
enum Light {
    Red,
    Green,
}

fn main() {
    let _story = animation! {
        for light in [Light::Red, Light::Green] {
            match light {
        //        ^^^^^ E0004 Green
                Light::Red => wait 1s,
            }
        }
    };
}

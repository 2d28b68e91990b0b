use anim_core::prelude::*;

properties! { health: f64 = 3.0, armed: bool = false }

fn main() {
    let _story = animation! {
        let tower = rect {};
        tween tower.armed to true over 1s;
        //    ^^^^^ `bool` cannot be tweened
    };
}

use anim_core::prelude::*;

properties! { health: f64 = 3.0, armed: bool = false }

fn main() {
    let _story = animation! {
        add rect { armed: 1 };
        //                ^ expected `bool`, found `f64`
        let tower = rect {};
        tower.health = RED;
        //             ^^^ E0277 expected f64 Color
    };
}

use anim_core::prelude::*;

properties! { health: f64 = 3.0, armed: bool = false }

fn main() {
    let _story = animation! {
        let tower = rect { health: 5 };
        tower.helth -= 1;
        //    ^^^^^ a rect has no `helth`; did you mean `health`?
    };
}

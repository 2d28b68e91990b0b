use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add part { text: "x" };
        //  ^^^^ a part is not declared; take one, as in `formula.part("x")`
    };
}

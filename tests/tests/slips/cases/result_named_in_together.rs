use anim_core::prelude::*;

fn count() -> Script<f64> {
    script! { return 1; }
}

fn main() {
    let _story = animation! {
        together { let x = play count(); wait x; }
        //         ^^^ here a `let` belongs to the whole block, so it cannot wait; declare the variable before the block, and write `x = play …;`
    };
}

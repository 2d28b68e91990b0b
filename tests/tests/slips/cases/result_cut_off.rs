use anim_core::prelude::*;

fn count() -> Script<f64> {
    script! { return 1; }
}

fn main() {
    let _story = animation! {
        let x = play count() for 1s;
        //                   ^^^ a script that is cut off gives nothing back, so this `let` would have no value; declare the variable first, and then write `x = play … until …;`
        wait x;
    };
}

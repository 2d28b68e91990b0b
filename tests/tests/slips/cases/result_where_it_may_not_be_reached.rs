use anim_core::prelude::*;

fn count() -> Script<f64> {
    script! { return 1; }
}

fn main() {
    let _story = animation! {
        if time > 1 && play count() > 0 { stop; }
        //             ^^^^^^^^^^^^ `play` takes time, so it cannot stand here; put `let result = play …;` before this
    };
}

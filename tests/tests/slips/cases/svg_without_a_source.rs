use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        add svg { width: 200 };
        //  ^^^ an svg needs a `source`, as in `svg { source: "logo.svg" }`
        //  ^^^ `svg` needs a cargo feature; add `features = ["svg"]` to the line for anim-core in Cargo.toml
    };
}

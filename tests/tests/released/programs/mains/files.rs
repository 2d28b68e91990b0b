//! From `docs/language.md`.

use anim_core::prelude::*;

pub fn main() -> std::process::ExitCode {
    animation! {
        add text { text: "Bonjour", font: "fonts/serif.ttf" };
        let hero = image { source: "walk.png", sheet: (4, 2), smooth: false, scale: 4, pos: canvas.center };
        bind hero.frame = time * 12;
        wait 2s;
    }
    .main()
}

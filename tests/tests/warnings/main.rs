//! What is legal but probably a mistake gets one warning, with its line.

mod closures;
mod properties;

use anim_core::prelude::*;

/// Checks the warnings of a whole run. Each is given as how many lines below `top` it is, and its first words.
#[track_caller]
fn assert_warns(top: u32, story: &Animation, expected: &[(u32, &str)]) {
    let warnings = tests::finished(story).warnings();
    assert_eq!(warnings.len(), expected.len(), "{warnings:#?}");
    let file = std::panic::Location::caller().file();
    for (warning, (below, words)) in warnings.iter().zip(expected) {
        let start = format!("{file}:{}: {words}", top + below);
        assert!(warning.to_string().starts_with(&start), "{warning}\nshould start\n{start}");
    }
}

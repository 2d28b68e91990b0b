//! Text, formulas and code: their layout, their parts, and morphs between them.

mod code;
mod fonts;
mod formulas;
mod morphs;
mod parts;
mod scripts;
mod styles;

use anim_core::prelude::*;
use anim_core::testing::{TestRun, TestShape};
use anim_core::{Frame, Kind, prop};
use tests::{difference, frame_at, inked_area};

/// See `fixtures/blocks.ttx`.
const BLOCKS: &[u8] = include_bytes!("fixtures/blocks.ttf");

/// The corners of the box around the pixels that pass a test.
fn box_of(frame: &Frame, test: impl Fn(Color) -> bool) -> Option<[u32; 4]> {
    let all = (0..frame.height()).flat_map(|y| (0..frame.width()).map(move |x| (x, y)));
    let boxes = all.filter(|&(x, y)| test(frame.pixel(x, y))).map(|(x, y)| [x, y, x + 1, y + 1]);
    boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

/// What the parts say, in the order that they were taken.
fn parts(run: &TestRun) -> Vec<String> {
    run.all(Kind::Part).iter().map(says).collect()
}

fn says(part: &TestShape<'_>) -> String {
    part.property(prop::TEXT)
}

fn warnings(story: &Animation) -> Vec<String> {
    tests::finished(story).warnings().iter().map(|it| it.message().to_owned()).collect()
}

#[track_caller]
fn assert_fails(story: &Animation, words: &str) {
    let error = tests::failure(story);
    assert!(error.message().contains(words), "{error}\nshould have\n{words}");
    assert!(error.location().is_some_and(|it| it.file().contains("lettering")), "{error}");
}

//! The pictures of the test kit.

use anim_core::prelude::*;
use anim_core::testing::TestRun;
use image::imageops;

use crate::process::Outcome;
use crate::samples::{slide, square_in};
use crate::{Scratch, decode};

const PANIC: i32 = 101;

/// Runs `assert_frame!` as if in a crate at the scratch folder. It takes a name, a time and a scale.
fn assert_frame(scratch: &Scratch, arguments: &str, accept: &str) -> Outcome {
    let mut command = scratch.command("snapshot", arguments);
    command
        .env("CARGO_MANIFEST_DIR", scratch.path(""))
        .env("CARGO_TARGET_DIR", scratch.path("target"));
    Outcome::of(command.env("ANIM_ACCEPT", accept))
}

#[test]
fn a_missing_reference_fails_until_it_is_accepted() {
    let scratch = Scratch::new();
    let advice = ["no reference", "ANIM_ACCEPT=game/start", "cargo test -p tests"];
    assert_frame(&scratch, "game/start 0 0.5", "").expect(PANIC, &advice);
    assert_frame(&scratch, "game/start 0 0.5", "game/other").expect(PANIC, &advice);
    assert_eq!(scratch.names(""), ["target"]);
    let actual = decode::png(scratch.path("target/frames/tests/game/start.png"));
    assert_eq!(actual.dimensions(), (32, 24));

    assert_frame(&scratch, "game/start 0 0.5", "game/start").expect(0, &[]);
    assert!(decode::png(scratch.path("tests/frames/game/start.png")) == actual);
    assert_frame(&scratch, "game/start 0 0.5", "").expect(0, &[]);
}

#[test]
fn a_mismatch_writes_expected_difference_and_actual() {
    let scratch = Scratch::new();
    assert_frame(&scratch, "dot 0.25 1", "all").expect(0, &[]);
    let expected = decode::png(scratch.path("tests/frames/dot.png"));
    let outcome = assert_frame(&scratch, "dot 0.75 1", "");
    let actual = decode::png(scratch.path("target/frames/tests/dot.png"));
    let differ = expected.pixels().zip(actual.pixels()).map(|(one, other)| one != other);
    let count = format!("{} of 3072 pixels", differ.clone().filter(|&differ| differ).count());
    outcome.expect(PANIC, &["program.rs:", "frame 15", &count, "dot.diff.png", "ANIM_ACCEPT=dot"]);

    let picture = decode::png(scratch.path("target/frames/tests/dot.diff.png"));
    let pitch = (picture.width() - 64) / 2;
    let [left, middle, right] =
        [0, 1, 2].map(|panel| imageops::crop_imm(&picture, panel * pitch, 0, 64, 48).to_image());
    assert!(left == expected && right == actual);
    assert!(middle.pixels().map(|pixel| pixel.0 == [255, 0, 255, 255]).eq(differ));
    assert!(decode::png(scratch.path("tests/frames/dot.png")) == expected);

    assert_frame(&scratch, "dot 0.25 1", "").expect(0, &[]);
    assert_eq!(scratch.names("target/frames/tests"), ["dot.png"]);
}

#[test]
fn another_size_a_broken_reference_and_a_bad_name_each_fail_with_their_cause() {
    let scratch = Scratch::new();
    assert_frame(&scratch, "dot 0 1", "all").expect(0, &[]);
    assert_frame(&scratch, "dot 0 2", "").expect(PANIC, &["128×96", "64×48", "dot.diff.png"]);
    assert_frame(&scratch, "dot 0 0", "all").expect(PANIC, &["scale"]);
    scratch.write("tests/frames/dot.png", "version https://git-lfs");
    assert_frame(&scratch, "dot 0 1", "").expect(PANIC, &["not a sound PNG"]);
    for name in ["../dot", "/dot", "a;b"] {
        assert_frame(&scratch, &format!("{name} 0 1"), "all")
            .expect(PANIC, &["cannot name a frame"]);
    }
}

#[test]
fn a_run_draws_saves_and_dumps_its_frames() {
    let scratch = Scratch::new();
    let mut run = TestRun::new(&slide(10, WHITE));
    run.run_to(0.5).save_png(scratch.path("half.png"));
    assert_eq!(square_in(&decode::png(scratch.path("half.png"))), 30);
    assert_eq!([29, 30].map(|x| run.draw().pixel(x, 15)), [WHITE, RED]);

    let squares = || -> Vec<u32> {
        let paths = scratch.names("dump").into_iter().map(|name| scratch.path("dump").join(name));
        paths.map(|path| square_in(&decode::png(path))).collect()
    };
    run.dump_frames(scratch.path("dump"), 0.3);
    assert_eq!((squares(), run.frame()), (vec![30, 36, 42, 48], 8));
    run.dump_frames(scratch.path("dump"), 60.0);
    assert_eq!(squares(), [48, 54, 60]);
}

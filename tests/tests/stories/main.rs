//! The words that long programs need: results, scenes, pause, own properties and full input.

#![forbid(unsafe_code)]

mod input;
mod pause;
mod properties;
mod results;
mod scenes;

use anim_core::prelude::*;
use anim_core::testing::TestRun;

fn with_input(story: &Animation, input: &str) -> TestRun {
    TestRun::with_options(story, &RunOptions::new().input(input.parse().unwrap()))
}

fn log(run: &TestRun) -> Vec<String> {
    run.get("log")
}

//! Runs a story with its compiled loops and without them, and compares all that shows.

use anim_core::language::stretch::with_compiled_loops;
use anim_core::prelude::*;

const MOST_FRAMES: u64 = 90;

#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    /// The story's variable `log`. `{:?}` shows every bit of a number.
    pub log: Vec<String>,
    pub error: Option<String>,
    pub warnings: Vec<String>,
    shape_counts: Vec<usize>,
}

pub fn outcome(story: &Animation) -> Outcome {
    let mut outcome = Outcome::default();
    let mut run = match story.start() {
        Ok(run) => run,
        Err(error) => return Outcome { error: Some(error.to_string()), ..outcome },
    };
    while outcome.error.is_none() && !run.is_finished() && run.frame() < MOST_FRAMES {
        outcome.error = run.step().err().map(|error| error.to_string());
        outcome.shape_counts.push(run.scene().shape_count());
    }
    outcome.log = run.get("log").unwrap_or_default();
    outcome.warnings = run.warnings().iter().map(ToString::to_string).collect();
    outcome
}

/// Also gives how many compiled loops ran to their end.
#[track_caller]
pub fn same_both_ways(story: &Animation) -> (Outcome, usize) {
    let (interpreted, none) = with_compiled_loops(0, || outcome(story));
    let (compiled, loops) = with_compiled_loops(usize::MAX, || outcome(story));
    assert_eq!((&compiled, none), (&interpreted, 0));
    (compiled, loops)
}

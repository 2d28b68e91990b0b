//! Holds the engine to its release, commit 442560a.
//!
//! `programs/` was written against that commit and is never edited. `expected/` is what that commit
//! made of it, and changes only where a result was wrong; `docs/releases.md` says how.

#[rustfmt::skip]
#[allow(warnings, clippy::all, reason = "frozen")]
mod programs;

mod expected;
mod notes;
mod pictures;
mod processes;
mod stories;
mod trace;

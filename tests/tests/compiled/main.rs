//! What the macros do for speed changes nothing else.

#![forbid(unsafe_code)]

#[expect(dead_code, reason = "only `slips` looks for words")]
#[path = "../slips/compiler.rs"]
mod compiler;
#[path = "../slips/internal.rs"]
mod internal;

mod both_ways;
mod errors;
mod long_stories;
mod loops;
mod random_loops;

//! The language and its promises. Expected values are worked out by formula.

// What the macros expand to must compile in a crate that says this.
#![forbid(unsafe_code)]

mod binds;
mod bounces;
mod chance;
mod coercions;
mod contacts;
mod crowds;
mod expressions;
mod failures;
mod finds;
mod freeing;
mod hollow;
mod input;
mod methods;
#[cfg(target_os = "linux")]
mod over_limits;
mod random_programs;
mod resting;
mod shapes;
mod tasks;
mod time;
mod turning;
mod tweens;

//! Programs written against the release, commit 442560a. Nothing in this folder is ever edited: if
//! one stops compiling, the engine has broken its users.
//!
//! `demos`, `manual` and `mains` hold copies of that commit's demos and of its manual's examples,
//! made `pub` or wrapped in a function. Those in `mains` need a process of their own.

pub mod api;
pub mod demos;
pub mod language;
pub mod manual;
pub mod names;

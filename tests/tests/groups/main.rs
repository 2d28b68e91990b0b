//! Parents and their members, what can be asked of them, and binds of variables.

#![forbid(unsafe_code)]

mod background;
mod binds;
#[expect(dead_code, reason = "the tests of exports use the rest")]
#[path = "../export/decode.rs"]
mod decode;
mod exports;
mod functions;
mod members;
mod parents;
mod picking;

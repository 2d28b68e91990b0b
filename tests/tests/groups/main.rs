//! Parents and their members, what can be asked of them, and binds of variables.

#![forbid(unsafe_code)]

mod binds;
mod functions;
mod members;
mod parents;
mod picking;

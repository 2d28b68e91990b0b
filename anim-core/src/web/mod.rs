//! A program as one web page.
//!
//! The native program writes the [`page`]: the script in `script/`, the same program built for
//! WebAssembly, and a [`pack`] of settings and files. There `.main()` only hands its animation to a
//! `player`, which the script drives through the `bridge`.

#[cfg(target_family = "wasm")]
mod bridge;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
pub(crate) mod dry_run;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod lzma;
mod pack;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
pub(crate) mod page;
#[cfg(target_family = "wasm")]
mod player;

#[cfg(target_family = "wasm")]
pub use bridge::run_animation;
#[cfg(all(feature = "cli", target_family = "wasm"))]
pub(crate) use bridge::seed;
#[cfg(not(target_family = "wasm"))]
pub(crate) use pack::Settings;

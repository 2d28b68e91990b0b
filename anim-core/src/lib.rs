//! A language for 2D animations and small games, embedded in Rust.
//!
//! The language says what happens over time, and Rust computes. A program reads from top to bottom,
//! with no update loop, and plays out the same way on every run.
//!
//! ```no_run
//! use anim_core::prelude::*;
//!
//! fn main() -> std::process::ExitCode {
//!     animation! {
//!         let ball = circle { radius: 20, pos: (80, 100), fill: RED, velocity: (200, 40) };
//!         let wall = rect { size: (40, 320), pos: (480, 200), fill: BLUE };
//!
//!         move ball until ball hits wall;
//!         bounce ball;
//!         move ball until ball hits edge.left;
//!     }
//!     .main()
//! }
//! ```
//!
//! | To | Use |
//! |---|---|
//! | write a program | [`animation!`], [`script!`] and the [`prelude`] |
//! | bring shapes in, and point at them | [`effects`] |
//! | show it or export it, as its flags say | `Animation::main` |
//! | play it in a loop of your own | [`Animation::start`], [`Run`] and [`Renderer`] |
//! | write files from Rust | `Export` |
//! | test it | [`testing`] |
//! | build or read a program as data | [`Command`], [`Shape`], [`Condition`] and [`Expr`] |
//!
//! The features `window`, `export` and `cli` are on by default. Without them the crate still runs
//! and draws. `math`, `code`, `svg` and `sound` add the kinds of those names, `physics` adds rigid
//! bodies, and `full` all five.

#![warn(missing_docs)]
// The optional features are the only users of some of the core's helpers.
#![cfg_attr(any(not(feature = "cli"), target_family = "wasm"), allow(dead_code, unused_imports))]

#[cfg_attr(not(feature = "sound"), allow(dead_code))]
mod audio;
#[cfg(feature = "cli")]
mod cli;
mod collide;
pub mod effects;
mod error;
#[cfg(feature = "export")]
mod export;
mod files;
mod input_file;
#[doc(hidden)]
#[allow(missing_docs, missing_debug_implementations)]
pub mod language;
pub mod limits;
#[cfg(feature = "window")]
mod playback;
pub mod prelude;
mod program;
mod render;
mod run;
mod scene;
pub mod testing;
mod validation;
mod value;
#[cfg(all(feature = "window", any(feature = "cli", target_family = "wasm")))]
mod web;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
mod window;

#[cfg(feature = "cli")]
pub use clap;
#[cfg(feature = "cli")]
pub use cli::{Flags, MoreFlags};
pub use error::{Error, ErrorKind, Location, Result};
#[cfg(feature = "export")]
pub use export::{Export, Exported, Progress, Quality};
#[doc(inline)]
pub use language::messages;
pub use program::{
    Canvas, Condition, Context, Edge, Expr, MorphBy, Party, Place, Plotted, Shape, Targets, Tween,
    Tweenable, Var, given,
};
// Released programs name it, though nothing can be done with one.
#[doc(hidden)]
pub use program::Binding;
pub use render::{Frame, Region, Renderer};
pub use run::{
    Animation, Command, CommandKind, Each, Initializer, Input, Pace, Recording, Run, RunOptions,
    Script, Warning,
};
// For what `properties!` expands to.
#[doc(hidden)]
pub use scene::own::OwnProperty;
pub use scene::property::prop;
pub use scene::{
    Align, Anchor, Arrow, Blend, Cap, FillRule, Font, ImageSource, Join, Kind, Labels, Layout,
    Link, MaskMode, Outline, Pixels, Property, PropertyValue, Scene, ShapeQueries, ShapeRef,
    Source,
};
pub use scene::{noise, tone};
pub use value::{
    Button, Cells, Color, ColorSpace, Ease, Gradient, Key, Lerp, Matrix, Mouse, Paint, Seed, Vec2,
};
pub use value::{colors, hex, hsl, math, points, rgb, rgba};
#[cfg(all(feature = "window", target_family = "wasm"))]
pub use web::run_animation;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub use window::run_animation;

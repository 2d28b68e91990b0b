//! From `docs/running.md`.

use anim_core::prelude::*;
use anim_core::{Export, Recording};

pub fn main() -> anim_core::Result<()> {
    let drift = animation! {
        let dot = circle { pos: (0, 240), velocity: (100, 0) };
        move dot;
    };
    let options = RunOptions::new().fps(50).input(Recording::load("game.txt")?);
    let exported = Export::new(&drift).options(options).at(1.0).duration(2.0).save("drift.gif")?;
    println!("{} frames in {} bytes", exported.frames(), exported.bytes());
    Ok(())
}

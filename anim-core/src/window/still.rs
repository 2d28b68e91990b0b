//! F12: the frame as a PNG.

use std::env;
use std::path::{Path, PathBuf};

use crate::{Renderer, Result, Scene};

/// Names the file after the program and the frame, and replaces none.
pub(super) fn save(picture: &Scene, frame: u64, scale: f64, folder: &Path) -> Result<PathBuf> {
    let program = env::args_os().next().map(PathBuf::from).unwrap_or_default();
    let program = program.file_stem().map_or("anim".into(), |stem| stem.to_string_lossy());
    let stem = format!("{program}_{frame:05}");
    let (mut path, mut copy) = (folder.join(format!("{stem}.png")), 1);
    while path.symlink_metadata().is_ok() {
        copy += 1;
        path = folder.join(format!("{stem}-{copy}.png"));
    }
    Renderer::new().scale(scale).draw(picture).save_png(&path)?;
    Ok(path)
}

//! The text of the program's lines, where its files can be found.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use crate::{Location, files};

#[derive(Default)]
pub(super) struct Sources(HashMap<&'static str, Vec<String>>);

impl Sources {
    pub fn line(&mut self, location: Location) -> Option<&str> {
        let lines = self.0.entry(location.file()).or_insert_with_key(|file| {
            let text = read(file).unwrap_or_default();
            text.lines().map(|line| line.trim().to_owned()).collect()
        });
        lines.get((location.line() as usize).checked_sub(1)?).map(String::as_str)
    }
}

/// `file!()` is relative to the workspace, which lies above the package, the program or the user.
fn read(file: &str) -> Option<String> {
    let program = env::current_exe().ok();
    let built = program.as_deref().and_then(modified);
    let package = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let starts = [package, program, env::current_dir().ok()];
    let folders = starts.iter().flatten().flat_map(|start| start.ancestors());
    let path = folders.map(|folder| folder.join(file)).find(|path| path.is_file())?;
    // The lines of a file that was edited since the build may have moved.
    let is_current = built.is_none() || modified(&path) <= built;
    is_current.then(|| files::read_text(&path).ok())?
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

//! Windows has no `exec`, so the first version stays, without a window, to start each later one and
//! to pass on the exit code of the last.

use std::path::Path;
use std::process::{self, Child, Command};
use std::{fs, io};

use super::handover::HandoverFile;
use super::sources::entries;

/// The exit code with which a later version asks for the next.
const RESTART: i32 = 0x616e_696d;
const SET_ASIDE: &str = "watched-";

/// Cargo cannot replace the file of a running program, but that can be renamed.
pub(super) fn start_build(cargo: &mut Command, program: &Path) -> io::Result<Child> {
    remove_old_versions(program);
    let aside = program.with_extension(format!("{SET_ASIDE}{}", process::id()));
    if !aside.exists() {
        fs::rename(program, aside)?;
    }
    cargo.spawn()
}

/// Cargo keeps its compilers in a job object, which ends with it.
pub(super) fn end_build(cargo: &mut Child) -> io::Result<()> {
    cargo.kill()
}

/// Returns only if it fails.
pub(super) fn restart(mut program: Command, handover: &HandoverFile) -> io::Error {
    if handover.is_inherited() {
        process::exit(RESTART);
    }
    loop {
        match program.status() {
            Ok(status) if status.code() == Some(RESTART) && handover.exists() => {}
            Ok(status) => {
                handover.remove();
                remove_old_versions(program.get_program().as_ref());
                process::exit(status.code().unwrap_or(1));
            }
            Err(cause) => return cause,
        }
    }
}

/// Those that still run cannot be removed.
fn remove_old_versions(program: &Path) {
    let is_old = |path: &Path| {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        path.file_stem() == program.file_stem() && extension.starts_with(SET_ASIDE)
    };
    for path in program.parent().into_iter().flat_map(entries).filter(|path| is_old(path)) {
        let _ = fs::remove_file(path);
    }
}

//! How cargo built this program, as far as its place and environment tell.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::{Error, ErrorKind, Result};

/// What nothing else tells, such as `--features`.
const EXTRA_ARGUMENTS: &str = "ANIM_WATCH_CARGO_ARGS";

#[derive(Clone, Debug)]
pub(super) struct Project {
    program: PathBuf,
    manifest: Option<PathBuf>,
    arguments: Vec<OsString>,
}

impl Project {
    pub fn of_this_program() -> Result<Self> {
        let program = env::current_exe().unwrap_or_default();
        let arguments = target_arguments(&program).filter(|_| dep_info(&program).is_file());
        let mut arguments = arguments.ok_or_else(|| {
            let problem =
                "--watch needs a program in cargo's target folder: start it with `cargo run`";
            Error::new(ErrorKind::Usage, problem)
        })?;
        let package = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let manifest = package.as_ref().map(|package| package.join("Cargo.toml"));
        if let Some(manifest) = manifest.as_ref().filter(|manifest| !is_in_workspace_here(manifest))
        {
            arguments.extend(["--manifest-path".into(), manifest.into()]);
        }
        let extra = env::var(EXTRA_ARGUMENTS).unwrap_or_default();
        arguments.extend(extra.split_whitespace().map(OsString::from));
        Ok(Self { program, manifest, arguments })
    }

    pub fn program(&self) -> &Path {
        &self.program
    }

    /// The manifest, and the files that cargo says the program was last built from.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let rule = fs::read_to_string(dep_info(&self.program)).unwrap_or_default();
        prerequisites(&rule).into_iter().chain(self.manifest.clone()).collect()
    }

    pub fn build_command(&self) -> Command {
        let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        command.args(["build", "--quiet"]).args(&self.arguments);
        // `cargo run` set these, and a build script that sees them change builds all over again.
        let is_from_cargo_run = |name: &OsString| {
            let prefixes = ["CARGO_PKG_", "CARGO_MANIFEST_", "OUT_DIR"];
            prefixes.iter().any(|prefix| name.as_encoded_bytes().starts_with(prefix.as_bytes()))
        };
        for name in env::vars_os().map(|(name, _)| name).filter(is_from_cargo_run) {
            command.env_remove(name);
        }
        command
    }
}

fn dep_info(program: &Path) -> PathBuf {
    program.with_extension("d")
}

/// Reads `TARGET/[TRIPLE/]PROFILE/[examples/]NAME` backwards.
fn target_arguments(program: &Path) -> Option<Vec<OsString>> {
    let (name, folder) = (program.file_name()?, program.parent()?);
    let is_example = folder.ends_with("examples");
    let profile_folder = if is_example { folder.parent()? } else { folder };
    let profile = profile_folder.file_name()?;
    let profile = if profile == "debug" { OsStr::new("dev") } else { profile };
    let kind = if is_example { "--example" } else { "--bin" };
    let mut arguments = vec![kind.as_ref(), name, "--profile".as_ref(), profile];

    let is_target_folder = |folder: &Path| folder.join(".rustc_info.json").exists();
    let mut target = profile_folder.parent()?;
    if let Some(above) =
        target.parent().filter(|above| !is_target_folder(target) && is_target_folder(above))
    {
        arguments.extend(["--target".as_ref(), target.file_name()?]);
        target = above;
    }
    arguments.extend(["--target-dir".as_ref(), target.as_os_str()]);
    Some(arguments.into_iter().map(OsString::from).collect())
}

/// From the root of a virtual workspace cargo joins the features of all members. To name the
/// package there would change them, and so rebuild the dependencies.
fn is_in_workspace_here(manifest: &Path) -> bool {
    let root = fs::read_to_string("Cargo.toml").unwrap_or("[package]".to_owned());
    let picks_packages =
        |line: &str| line.starts_with("[package]") || line.starts_with("default-members");
    env::current_dir().is_ok_and(|here| manifest.starts_with(here))
        && !root.lines().map(str::trim_start).any(picks_packages)
}

/// Of a rule in Makefile syntax, where a backslash keeps a space within a name.
fn prerequisites(rule: &str) -> Vec<PathBuf> {
    let line = rule.lines().next().unwrap_or_default().replace("\\ ", "\0");
    line.split_whitespace().skip(1).map(|word| word.replace('\0', " ").into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_programs_place_names_its_target_and_profile() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join(".rustc_info.json"), "{}").unwrap();
        for (place, expected) in [
            ("debug/my-game", "--bin my-game --profile dev"),
            ("release/examples/life", "--example life --profile release"),
            (
                "i686-unknown-linux-gnu/fast/a",
                "--bin a --profile fast --target i686-unknown-linux-gnu",
            ),
        ] {
            let found = target_arguments(&root.path().join(place)).unwrap().join(OsStr::new(" "));
            assert_eq!(found, *format!("{expected} --target-dir {}", root.path().display()));
        }
    }

    #[test]
    fn names_with_spaces_stay_whole() {
        let found = prerequisites("/my\\ game/target/debug/a: /my\\ game/src/main.rs /lib.rs\n");
        assert_eq!(found, ["/my game/src/main.rs", "/lib.rs"].map(PathBuf::from));
    }
}

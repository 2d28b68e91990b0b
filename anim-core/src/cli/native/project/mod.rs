//! The cargo command that builds this program again.

mod build_record;
mod cargo;
mod web_build;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use self::build_record::{BuildRecord, Unit};
use self::cargo::{Package, Workspace};
use crate::cli::native::terminal::say;
use crate::{Error, ErrorKind, Result};

/// What nothing else tells, such as `--config`.
const EXTRA_ARGUMENTS: &str = "ANIM_WATCH_CARGO_ARGS";

#[derive(Clone, Debug)]
pub(super) struct Project {
    /// The program, and the file in the build folder that it is a link to.
    files: Vec<PathBuf>,
    manifest: PathBuf,
    package: String,
    profile: String,
    /// Those that choose the program and its features.
    arguments: Vec<OsString>,
    /// Those that choose the profile and the target.
    platform: Vec<OsString>,
}

impl Project {
    /// `purpose` is the flag that needs it.
    pub fn of_this_program(purpose: &str) -> Result<Self> {
        let refuse = |cause: &str| {
            let problem = format!("{purpose} needs a program that `cargo run` started: {cause}");
            Error::new(ErrorKind::Usage, problem)
        };
        let program = env::current_exe().unwrap_or_default();
        let place = Place::of(&program).filter(|_| dep_info(&program).is_file());
        let place = place.ok_or_else(|| refuse("this one is not in a target folder"))?;
        let Place { kind, name, .. } = place;
        let given = env::var_os("CARGO_MANIFEST_DIR").map(|own| Path::new(&own).join("Cargo.toml"));
        let is_ours = |package: &&Package| {
            let is_given =
                |given: &PathBuf| given.canonicalize().ok() == package.manifest.canonicalize().ok();
            package.has_target(kind, name) && given.as_ref().is_none_or(is_given)
        };

        let here = Workspace::ask(None, place.target_folder);
        let is_here = here.as_ref().is_ok_and(|here| here.packages.iter().any(|own| is_ours(&own)));
        let workspace =
            if is_here { here } else { Workspace::ask(given.as_deref(), place.target_folder) };
        let workspace = workspace.map_err(|cause| refuse(&cause))?;
        let package = workspace.packages.iter().find(is_ours);
        let package = package.ok_or_else(|| refuse(&format!("cargo knows no {kind} `{name}`")))?;

        let mut arguments = place.arguments();
        // From the root of a workspace cargo joins the features of the default members. To name
        // the package there would change them, and so rebuild the dependencies.
        let defaults = || workspace.packages.iter().filter(|own| own.is_default);
        let is_found_unnamed = is_here
            && package.is_default
            && defaults().filter(|own| own.has_target(kind, name)).count() == 1;
        if !is_found_unnamed {
            arguments.extend(["--manifest-path".into(), package.manifest.clone().into()]);
        }

        let folder = workspace.build_folder.join(place.triple.unwrap_or("")).join(place.profile);
        let unit = Unit { folder: &folder, package: &package.name, kind, name };
        let mut files = vec![program.clone()];
        match unit.record_of(&program) {
            Some(BuildRecord { features, output }) => {
                files.push(output);
                let is_alone = !is_found_unnamed || defaults().count() == 1;
                arguments.extend(feature_arguments(package, &features, is_alone));
            }
            None => say(format_args!(
                "note: cannot tell which features this was built with; name any in {EXTRA_ARGUMENTS}"
            )),
        }
        for extra in env::var(EXTRA_ARGUMENTS).unwrap_or_default().split_whitespace() {
            // Cargo refuses this one twice.
            arguments.retain(|own| own != extra || own != NO_DEFAULT_FEATURES);
            arguments.push(extra.into());
        }
        Ok(Self {
            manifest: package.manifest.clone(),
            package: package.name.clone(),
            profile: place.profile_name().to_owned(),
            files,
            arguments,
            platform: place.platform(),
        })
    }

    pub fn program(&self) -> &Path {
        &self.files[0]
    }

    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The manifest, and the files that cargo says the program was last built from.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let rule = fs::read_to_string(dep_info(self.program())).unwrap_or_default();
        prerequisites(&rule).into_iter().chain([self.manifest.clone()]).collect()
    }

    pub fn build_command(&self) -> Command {
        let mut command = cargo::command();
        command.args(["build", "--quiet"]).args(&self.platform).args(&self.arguments);
        command
    }

    /// Debug information is a third of a rebuild. These leave the dependencies as they are built.
    pub fn quickening_arguments(&self) -> [String; 2] {
        let Self { profile, package, .. } = self;
        ["debug=false", "strip='debuginfo'"]
            .map(|setting| format!("--config=profile.{profile}.package.'{package}'.{setting}"))
    }
}

const NO_DEFAULT_FEATURES: &str = "--no-default-features";

/// Among other packages, a feature needs the name of its own.
fn feature_arguments(package: &Package, features: &[String], is_alone: bool) -> Vec<OsString> {
    let owner = if is_alone { String::new() } else { format!("{}/", package.name) };
    let lacks_default =
        package.has_default_features && !features.iter().any(|own| own == "default");
    let named = features.iter().filter(|own| *own != "default");
    let named = named.map(|feature| format!("--features={owner}{feature}").into());
    named.chain(lacks_default.then(|| NO_DEFAULT_FEATURES.into())).collect()
}

fn dep_info(program: &Path) -> PathBuf {
    program.with_extension("d")
}

/// The parts of `TARGET/[TRIPLE/]PROFILE/[examples/]NAME`, which is where cargo's manual says that
/// a program goes. They are the only record of flags such as `--release` and `--target-dir`.
struct Place<'a> {
    target_folder: &'a Path,
    triple: Option<&'a str>,
    profile: &'a str,
    kind: &'static str,
    name: &'a str,
}

impl<'a> Place<'a> {
    fn of(program: &'a Path) -> Option<Self> {
        let split = |path: &'a Path| Some((path.parent()?, path.file_name()?.to_str()?));
        let (folder, name) = split(program)?;
        let name = name.strip_suffix(env::consts::EXE_SUFFIX)?;
        let is_example = folder.ends_with("examples");
        let (folder, profile) = split(if is_example { folder.parent()? } else { folder })?;
        let (target_folder, triple) = match split(folder) {
            Some((above, triple)) if cargo::is_triple(triple) => (above, Some(triple)),
            _ => (folder, None),
        };
        let kind = if is_example { "example" } else { "bin" };
        Some(Self { target_folder, triple, profile, kind, name })
    }

    fn arguments(&self) -> Vec<OsString> {
        vec![
            format!("--{}={}", self.kind, self.name).into(),
            "--target-dir".into(),
            self.target_folder.into(),
        ]
    }

    fn profile_name(&self) -> &str {
        if self.profile == "debug" { "dev" } else { self.profile }
    }

    fn platform(&self) -> Vec<OsString> {
        let profile = self.profile_name();
        let triple = self.triple.map(|triple| format!("--target={triple}"));
        [format!("--profile={profile}")].into_iter().chain(triple).map(OsString::from).collect()
    }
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
        for (place, expected) in [
            ("out/debug/my-game", "--profile=dev --bin=my-game --target-dir out"),
            ("a-b-c/release/examples/life", "--profile=release --example=life --target-dir a-b-c"),
            (
                "out/i686-unknown-linux-gnu/fast/a",
                "--profile=fast --target=i686-unknown-linux-gnu --bin=a --target-dir out",
            ),
        ] {
            let program = PathBuf::from(format!("{place}{}", env::consts::EXE_SUFFIX));
            let place = Place::of(&program).unwrap();
            assert_eq!([place.platform(), place.arguments()].concat().join(" ".as_ref()), expected);
        }
    }

    #[test]
    fn names_with_spaces_stay_whole() {
        let found = prerequisites("/my\\ game/target/debug/a: /my\\ game/src/main.rs /lib.rs\n");
        assert_eq!(found, ["/my game/src/main.rs", "/lib.rs"].map(PathBuf::from));
    }
}

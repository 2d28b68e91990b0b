//! A user's crate, set up as the README says.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use crate::Result;

/// The README's lines for a quick run.
pub const OPTIMISED: &str = "opt-level = 2\ndebug = false\ndebug-assertions = false";
/// And those for a quick build too.
pub const README: &str = "opt-level = 2\ndebug = false\ndebug-assertions = false
overflow-checks = false\nincremental = false\ncodegen-units = 16";

pub struct Project {
    folder: PathBuf,
}

impl Project {
    pub fn new(features: &[&str], profile: &str) -> Result<Self> {
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let (folder, core) =
            (Path::new(env!("CARGO_TARGET_TMPDIR")).join("compiling"), workspace.join("anim-core"));
        let manifest = format!(
            "[package]
name = \"story\"
edition = \"2024\"

[workspace]

[dependencies]
anim-core = {{ path = {core:?}, features = {features:?} }}

[profile.dev.package.anim-core]
{profile}
"
        );
        fs::create_dir_all(folder.join("src"))?;
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::copy(workspace.join("Cargo.lock"), folder.join("Cargo.lock"))?;
        Ok(Self { folder })
    }

    pub fn save(&self, main: &str) -> Result<()> {
        Ok(fs::write(self.folder.join("src/main.rs"), main)?)
    }

    /// Gives the seconds that `cargo build` takes.
    pub fn build(&self, main: &str) -> Result<f64> {
        self.save(main)?;
        let start = Instant::now();
        self.cargo(&["build"])?;
        Ok(start.elapsed().as_secs_f64())
    }

    pub fn clean(&self) -> Result<()> {
        let target = self.folder.join("target");
        Ok(if target.exists() { fs::remove_dir_all(target) } else { Ok(()) }?)
    }

    /// Builds it with both profiles. Gives the debug program, and then the release one.
    pub fn programs(&self, main: &str) -> Result<[PathBuf; 2]> {
        self.build(main)?;
        self.cargo(&["build", "--release"])?;
        Ok(["debug", "release"]
            .map(|profile| self.folder.join("target").join(profile).join("story")))
    }

    /// Gives what the program prints.
    pub fn run(&self, main: &str, profile: &str) -> Result<String> {
        self.save(main)?;
        self.cargo(&["run", "--profile", profile])
    }

    pub fn command(&self, words: &[&str]) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(words).args(["--offline", "--quiet", "--target-dir", "target"]);
        cargo.env_remove("CARGO_INCREMENTAL").current_dir(&self.folder);
        cargo
    }

    fn cargo(&self, words: &[&str]) -> Result<String> {
        let output = self.command(words).output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        Ok(String::from_utf8(output.stdout)?)
    }
}

//! A user's crate, set up as the README says.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use crate::Result;

pub struct Project(PathBuf);

impl Project {
    pub fn new() -> Result<Self> {
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let (folder, core) =
            (Path::new(env!("CARGO_TARGET_TMPDIR")).join("compiling"), workspace.join("anim-core"));
        let manifest = format!(
            "[package]
name = \"story\"
edition = \"2024\"

[workspace]

[dependencies]
anim-core = {{ path = {core:?} }}

[profile.dev.package.anim-core]
opt-level = 2
debug = false
debug-assertions = false
"
        );
        fs::create_dir_all(folder.join("src"))?;
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::copy(workspace.join("Cargo.lock"), folder.join("Cargo.lock"))?;
        Ok(Self(folder))
    }

    /// Gives the seconds that `cargo build` takes.
    pub fn build(&self, main: &str) -> Result<f64> {
        fs::write(self.0.join("src/main.rs"), main)?;
        let start = Instant::now();
        self.cargo(&["build"])?;
        Ok(start.elapsed().as_secs_f64())
    }

    /// Gives what the program prints.
    pub fn run(&self, main: &str, profile: &str) -> Result<String> {
        fs::write(self.0.join("src/main.rs"), main)?;
        self.cargo(&["run", "--profile", profile])
    }

    fn cargo(&self, command: &[&str]) -> Result<String> {
        let output = Command::new(env!("CARGO"))
            .args(command)
            .args(["--offline", "--quiet", "--target-dir", "target"])
            .env_remove("CARGO_INCREMENTAL")
            .current_dir(&self.0)
            .output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        Ok(String::from_utf8(output.stdout)?)
    }
}

//! Checks one file as a user's program, with the toolchain that runs the tests.

use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const TARGET: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/slips");

/// Counted from 1.
#[derive(Debug, PartialEq)]
pub struct Place {
    pub line: usize,
    pub columns: Range<usize>,
}

/// An error or a warning.
pub struct Diagnostic {
    pub code: Option<String>,
    pub message: String,
    /// `None` if it is not within one line of the program.
    pub place: Option<Place>,
    pub rendered: String,
}

impl Diagnostic {
    pub fn shows(&self, word: &str) -> bool {
        words(&self.rendered).any(|shown| shown == word)
    }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

pub struct Compiler {
    core: PathBuf,
}

impl Compiler {
    pub fn new() -> Self {
        let output = Command::new(tool("CARGO"))
            .args(["check", "--offline", "--package", "anim-core", "--no-default-features"])
            .args(["--message-format", "json-render-diagnostics", "--target-dir", TARGET])
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let core = json_lines(&output.stdout).find(|line| line["target"]["name"] == "anim_core");
        Self { core: core.unwrap()["filenames"][0].as_str().unwrap().into() }
    }

    pub fn check(&self, program: &Path) -> Vec<Diagnostic> {
        let output = Command::new(tool("RUSTC"))
            .args(["--edition=2024", "--emit=metadata", "--error-format=json", "--out-dir", TARGET])
            .arg(format!("--extern=anim_core={}", self.core.display()))
            .arg(format!("-Ldependency={}", self.core.parent().unwrap().display()))
            .arg(program)
            .output()
            .unwrap();
        json_lines(&output.stderr).filter_map(|line| diagnostic(&line, program)).collect()
    }
}

fn tool(variable: &str) -> OsString {
    std::env::var_os(variable).unwrap_or_else(|| variable.to_lowercase().into())
}

fn json_lines(output: &[u8]) -> impl Iterator<Item = Value> {
    str::from_utf8(output).unwrap().lines().map(|line| serde_json::from_str(line).expect(line))
}

/// The summary at the end has no place, and is left out.
fn diagnostic(json: &Value, program: &Path) -> Option<Diagnostic> {
    let span = json["spans"].as_array()?.iter().find(|span| span["is_primary"] == true)?;
    let number = |key: &str| span[key].as_u64().unwrap() as usize;
    let is_in_one_line = span["file_name"].as_str().map(Path::new) == Some(program)
        && number("line_start") == number("line_end");
    let place =
        Place { line: number("line_start"), columns: number("column_start")..number("column_end") };
    Some(Diagnostic {
        code: json["code"]["code"].as_str().map(String::from),
        message: json["message"].as_str().unwrap().into(),
        place: is_in_one_line.then_some(place),
        rendered: json["rendered"].as_str().unwrap().into(),
    })
}

//! The programs that call the API, held to the values that they note.

use std::fmt::Debug;
use std::panic::Location;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::expected::{Differences, Table};
use crate::programs::api;

pub struct Notes {
    seen: Table,
    folder: TempDir,
}

impl Notes {
    /// The caller's line names the value, which is safe in a file that is never edited.
    #[track_caller]
    pub fn see(&mut self, value: impl Debug) {
        let line = self.seen.entry(format!("line {:03}", Location::caller().line())).or_default();
        *line += &format!("{}{value:?}", if line.is_empty() { "" } else { "\t" });
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

fn hold(name: &str, program: fn(&mut Notes)) {
    let mut notes = Notes { seen: Table::new(), folder: TempDir::new().unwrap() };
    program(&mut notes);
    let mut differences = Differences::default();
    let explain = |was: &str, now: &str| (0, format!("gave\n    {was}\n  and gives\n    {now}"));
    differences.compare_table(&format!("{name}.notes"), notes.seen, explain);
    differences.assert_none();
}

#[test]
fn values() {
    hold("values", api::values::program);
}

#[test]
fn programs_as_data() {
    hold("by_hand", api::by_hand::program);
}

#[test]
fn runs() {
    hold("running-runs", api::running::runs);
}

#[test]
fn exports() {
    hold("running-exports", api::running::exports);
}

#[test]
fn test_runs() {
    hold("running-tests", api::running::tests);
}

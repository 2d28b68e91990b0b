//! The files of `expected/`. No test writes there, so none is renewed by accident.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");
const MOST_SHOWN: usize = 12;

/// Stored as a line for each key: the key, a tab and the text.
pub type Table = BTreeMap<String, String>;

/// What one program did otherwise than under the release.
#[derive(Default)]
#[must_use]
pub struct Differences(Vec<String>);

impl Differences {
    /// Keeps the present result where a correction can copy it from.
    pub fn add(&mut self, file: &str, problem: &str, present: &[u8]) {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("released");
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(file), present).unwrap();
        self.0.push(format!(
            "{file} is not as released:\n{problem}\nOnly if the release was wrong:\n  cp {} {}",
            folder.join(file).display(),
            path(file).display()
        ));
    }

    /// Keys that the release did not have are let through, and left out of a renewal.
    pub fn compare_table(
        &mut self,
        file: &str,
        mut present: Table,
        explain: impl Fn(&str, &str) -> (u64, String),
    ) {
        let stored = fs::read_to_string(path(file)).unwrap_or_default();
        let released: BTreeMap<&str, &str> =
            stored.lines().map(|line| line.split_once('\t').expect("a key and a tab")).collect();
        if released.is_empty() {
            return self.add(file, "  it is missing or empty", text_of(&present).as_bytes());
        }
        present.retain(|key, _| released.contains_key(key.as_str()));
        let mut problems: Vec<(u64, String)> = released
            .into_iter()
            .filter_map(|(key, was)| match present.get(key) {
                None => Some((0, format!("  `{key}` is gone"))),
                Some(now) if now == was => None,
                Some(now) => {
                    let (order, problem) = explain(was, now);
                    Some((order, format!("  `{key}` {problem}")))
                }
            })
            .collect();
        if !problems.is_empty() {
            problems.sort();
            let mut lines: Vec<String> = problems.into_iter().map(|(_, line)| line).collect();
            if lines.len() > MOST_SHOWN {
                let rest = lines.split_off(MOST_SHOWN);
                lines.push(format!("  and {} more keys", rest.len()));
            }
            self.add(file, &lines.join("\n"), text_of(&present).as_bytes());
        }
    }

    #[track_caller]
    pub fn assert_none(self) {
        assert!(self.0.is_empty(), "{}", self.0.join("\n\n"));
    }
}

pub fn path(file: &str) -> PathBuf {
    Path::new(ROOT).join("expected").join(file)
}

fn text_of(table: &Table) -> String {
    table.iter().map(|(key, text)| format!("{key}\t{text}\n")).collect()
}

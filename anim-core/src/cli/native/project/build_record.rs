//! The features that a program was built with, and the file that the linker wrote.
//!
//! No cargo command tells, so this reads the record that cargo keeps of each build. Its place and
//! form are not stable, and callers must do without it.

use std::fs;
use std::path::{Path, PathBuf};

use tinyjson::JsonValue;

use super::cargo;
use crate::files::entries;

pub(super) struct Unit<'a> {
    /// The folder of its profile, in the build folder.
    pub folder: &'a Path,
    pub package: &'a str,
    /// `bin` or `example`.
    pub kind: &'a str,
    pub name: &'a str,
}

pub(super) struct BuildRecord {
    pub features: Vec<String>,
    pub output: PathBuf,
}

impl Unit<'_> {
    pub fn record_of(&self, program: &Path) -> Option<BuildRecord> {
        let dated = |(record, outputs): (PathBuf, Vec<PathBuf>)| {
            let modified = record.metadata().ok()?.modified().ok()?;
            Some((modified, record, outputs.into_iter().find(|own| is_same(own, program))?))
        };
        let (_, record, output) = self.builds().filter_map(dated).max()?;
        let record: JsonValue = fs::read_to_string(record).ok()?.parse().ok()?;
        let features: JsonValue = cargo::text(&record, "features")?.parse().ok()?;
        let features = features.get::<Vec<_>>()?.iter().map(|feature| feature.get().cloned());
        Some(BuildRecord { features: features.collect::<Option<_>>()?, output })
    }

    /// Where each build of the package would have its record of this target, and the program.
    fn builds(&self) -> impl Iterator<Item = (PathBuf, Vec<PathBuf>)> {
        let Self { folder, package, kind, name } = *self;
        let (record, stem) = (format!("{kind}-{name}.json"), name.replace('-', "_"));
        let file = |stem: &str| format!("{stem}{}", std::env::consts::EXE_SUFFIX);
        let outputs = folder.join(if kind == "example" { "examples" } else { "deps" });
        let mut builds = Vec::new();
        for own in entries(&folder.join(".fingerprint")) {
            let own_name = own.file_name().unwrap_or_default().to_string_lossy();
            if let Some((_, hash)) = own_name.rsplit_once('-').filter(|own| own.0 == package) {
                // With MSVC every build writes one file, with no hash, and the latest is in it.
                let names = [file(&format!("{stem}-{hash}")), file(&stem)];
                let names = &names[..if cfg!(target_env = "msvc") { 2 } else { 1 }];
                builds
                    .push((own.join(&record), names.iter().map(|own| outputs.join(own)).collect()));
            }
        }
        // The layout of `-Zbuild-dir-new-layout`.
        for own in entries(&folder.join("build").join(package)) {
            let output = own.join("out").join(file(&stem));
            builds.push((own.join("fingerprint").join(&record), vec![output]));
        }
        builds.into_iter()
    }
}

/// Cargo links the program into the target folder, or copies it.
fn is_same(one: &Path, other: &Path) -> bool {
    let (Ok(own), Ok(others)) = (one.metadata(), other.metadata()) else { return false };
    let is_linked = own.modified().is_ok_and(|time| others.modified().ok() == Some(time));
    own.len() == others.len() && (is_linked || fs::read(one).ok() == fs::read(other).ok())
}

//! `--out F.html`

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::project::Project;
use super::terminal::say;
use crate::cli::Flags;
use crate::export::bytes_text;
use crate::files::{TemporaryFile, cannot_write, packed};
use crate::limits::MAX_PACKED_BYTES;
use crate::web::Settings;
use crate::web::dry_run::DryRun;
use crate::web::page::Page;
use crate::{Animation, Error, ErrorKind, Result, RunOptions, Seed};

pub(super) fn is_named_by(path: &Path) -> bool {
    let is_html =
        |ending: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
    (is_html("html") || is_html("htm"))
        && !path.to_string_lossy().ends_with(std::path::is_separator)
}

/// All that can fail quickly comes before the build.
pub(super) fn write(
    flags: &Flags,
    animation: &Animation,
    run: RunOptions,
    path: &Path,
) -> Result<()> {
    let Flags { at, duration, more, .. } = flags;
    let unused = [
        ("--scale", flags.scale.is_some()),
        ("--sheet", flags.sheet.is_some()),
        ("--record", flags.record.is_some()),
    ];
    if let Some((flag, _)) = unused.iter().find(|(_, is_given)| *is_given) {
        return Err(Error::new(
            ErrorKind::Usage,
            format!("{flag} does nothing for a page, which is played at the size of its window"),
        ));
    }
    let failed = |cause| cannot_write(path, cause);
    drop(TemporaryFile::create(path).map_err(failed)?);
    let mut contents = Contents::default();
    more.embed.iter().try_for_each(|embedded| contents.add(embedded, Some(path)))?;
    let project = Project::of_this_program("a page")?;

    let run = if flags.fresh { run.seed(Seed::Fresh) } else { run };
    let settings = &Settings {
        run,
        scene: more.scene.clone(),
        present: more.present,
        at: *at,
        duration: *duration,
    };
    let dry_run = &DryRun::of(animation, settings)?;
    packed::loaded().keys().try_for_each(|loaded| contents.add(loaded, None))?;

    let built = project.build_for_the_web()?;
    let program = &fs::read(&built).map_err(|cause| cannot_pack(&built, cause))?;
    let files =
        &contents.files.iter().map(|(key, bytes)| (key.as_str(), bytes.as_slice())).collect();
    let page = Page { program, settings, files, dry_run, is_muted: more.mute };
    say(format_args!("{:>12} {}", "Packing", path.display()));
    let mut html = Vec::new();
    page.write(&mut html).map_err(failed)?;
    super::interrupt::catching(|_| {
        crate::files::write(path, |file| io::Write::write_all(file, &html))
    })?;

    dry_run.warnings.iter().for_each(|warning| say(format_args!("warning: {warning}")));
    dry_run
        .failure
        .iter()
        .for_each(|error| say(format_args!("warning: the page will come to this error: {error}")));
    if let Some(seconds) = dry_run.given_up_at {
        say(format_args!(
            "note: only the first {seconds:.0} s were looked through; name any file that is loaded later with --embed"
        ));
    }
    if !flags.are_all {
        say("note: in the page, the program's own flags have their defaults");
    }
    let packed = match files.len() {
        0 => String::new(),
        1 => "1 file packed, ".into(),
        count => format!("{count} files packed, "),
    };
    say(format_args!("wrote {}: {packed}{}", path.display(), bytes_text(html.len() as u64)));
    Ok(())
}

fn cannot_pack(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::file(format!("cannot pack {} into the page: {cause}", path.display()))
}

#[derive(Default)]
struct Contents {
    files: BTreeMap<String, Vec<u8>>,
    bytes: u64,
    /// Those that are being walked, since a link can lead back to one.
    folders: BTreeSet<PathBuf>,
}

impl Contents {
    /// Of a folder, all but hidden files and an earlier `page`.
    fn add(&mut self, path: &Path, page: Option<&Path>) -> Result<()> {
        let failed = |cause: io::Error| cannot_pack(path, cause);
        let (found, real) =
            (path.metadata().map_err(failed)?, path.canonicalize().map_err(failed)?);
        if found.is_dir() {
            if self.folders.insert(real.clone()) {
                for entry in path.read_dir().map_err(failed)? {
                    let entry = entry.map_err(failed)?;
                    if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                        self.add(&entry.path(), page)?;
                    }
                }
                self.folders.remove(&real);
            }
            return Ok(());
        }
        let (here, key) =
            (packed::key(&env::current_dir().unwrap_or_default()) + "/", packed::key(path));
        let key = key.strip_prefix(&here).unwrap_or(&key).to_owned();
        if self.files.contains_key(&key)
            || page.is_some_and(|page| page.canonicalize().is_ok_and(|page| page == real))
        {
            return Ok(());
        }
        self.bytes += found.len();
        if !found.is_file() {
            return Err(cannot_pack(path, "it is not a file"));
        }
        if self.bytes > MAX_PACKED_BYTES {
            let cause =
                format!("with it the files pass the limit of {} MB", MAX_PACKED_BYTES >> 20);
            return Err(Error::limit(cannot_pack(path, cause).message()));
        }
        self.files.insert(key, fs::read(path).map_err(failed)?);
        Ok(())
    }
}

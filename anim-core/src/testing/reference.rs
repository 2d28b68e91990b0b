//! Comparing a frame with a committed picture.

use std::env;
use std::fs;
use std::io::ErrorKind::NotFound;
use std::path::{Path, PathBuf};

use image::ImageFormat;

use super::difference::Difference;
use super::or_fail;
use crate::render::write_png;
use crate::{Renderer, Run, files};

const ACCEPT: &str = "ANIM_ACCEPT";

/// Fails unless a run's present frame is, pixel for pixel, the picture in the calling crate's
/// `tests/frames/NAME.png`.
///
/// `scale = 0.5` draws it at half the size, which keeps the reference small. A name is made of
/// letters, digits, `_`, `-` and `.`, with `/` between folders.
///
/// The frame is always written to `target/frames/CRATE/NAME.png`. If it differs, `NAME.diff.png`
/// next to it shows expected, difference and actual. The failure's message has the command that
/// accepts the frame: the test, run with `ANIM_ACCEPT=NAME` (or `all`). A missing reference fails
/// in the same way.
///
/// ```no_run
/// use anim_core::prelude::*;
/// use anim_core::testing::{TestRun, assert_frame};
///
/// let mut run = TestRun::new(&animation! {
///     let dot = circle { pos: (0, 240), velocity: (100, 0) };
///     move dot for 2s;
/// });
/// assert_frame!(run, "dot/start");
/// assert_frame!(run.run_to_end(), "dot/end", scale = 0.5);
/// ```
#[macro_export]
macro_rules! assert_frame {
    ($run:expr, $name:expr $(,)?) => {
        $crate::assert_frame!($run, $name, scale = 1.0)
    };
    ($run:expr, $name:expr, scale = $scale:expr $(,)?) => {
        $crate::testing::CallingCrate {
            name: ::core::env!("CARGO_PKG_NAME"),
            folder: ::core::env!("CARGO_MANIFEST_DIR"),
        }
        .assert_frame(&$run, &$name, ::core::convert::Into::into($scale))
    };
}

/// What [`assert_frame!`] knows of the crate that it is used in.
#[doc(hidden)]
#[derive(Debug)]
pub struct CallingCrate {
    pub name: &'static str,
    pub folder: &'static str,
}

impl CallingCrate {
    #[track_caller]
    pub fn assert_frame(&self, run: &Run, name: &str, scale: f64) {
        assert!(
            is_plain(name),
            "{name:?} cannot name a frame: use letters, digits, `_`, `-` and `.`, with `/` between folders"
        );
        let frame = or_fail(Renderer::checked(run.scene(), scale)).draw(run.scene()).to_image();
        let reference = self.root().join("tests/frames").join(format!("{name}.png"));
        let [actual, comparison] =
            ["png", "diff.png"].map(|ending| self.scratch().join(format!("{name}.{ending}")));
        or_fail(files::write(&actual, |file| write_png(&frame, file)));
        let _ = fs::remove_file(&comparison);

        let expected = fs::read(&reference).map(|bytes| {
            image::load_from_memory_with_format(&bytes, ImageFormat::Png)
                .map(|image| image.into_rgba8())
        });
        let (problem, difference) = match &expected {
            Ok(Ok(expected)) => match Difference::between(expected, &frame) {
                Some(difference) => (difference.to_string(), Some(difference)),
                None => return,
            },
            Ok(Err(cause)) => (format!("the reference is not a sound PNG ({cause})"), None),
            Err(cause) if cause.kind() == NotFound => ("it has no reference yet".to_owned(), None),
            Err(cause) => (format!("the reference cannot be read ({cause})"), None),
        };
        if env::var(ACCEPT).is_ok_and(|accepted| accepted == "all" || accepted == name) {
            return or_fail(files::write(&reference, |file| write_png(&frame, file)));
        }
        let mut paths =
            format!("  reference: {}\n  actual: {}\n", reference.display(), actual.display());
        if let Some(difference) = difference {
            or_fail(files::write(&comparison, |file| write_png(&difference.picture(), file)));
            paths += &format!("  expected, difference, actual: {}\n", comparison.display());
        }
        panic!(
            "`{name}` (frame {}): {problem}\n{paths}If the actual frame is right, accept it with:\n  {}",
            run.frame(),
            self.accepting_command(name)
        );
    }

    /// Cargo says where the crate is now, which is not where it was built if it has been moved.
    fn root(&self) -> PathBuf {
        env::var_os("CARGO_MANIFEST_DIR").map_or(self.folder.into(), PathBuf::from)
    }

    fn scratch(&self) -> PathBuf {
        let named = env::var_os("CARGO_TARGET_DIR").map(PathBuf::from);
        let target = named.filter(|folder| folder.is_absolute()).or_else(|| {
            let program = env::current_exe().ok()?;
            target_folder_of(&program).map(Path::to_owned)
        });
        target.unwrap_or_else(|| self.root().join("target")).join("frames").join(self.name)
    }

    fn accepting_command(&self, name: &str) -> String {
        // The test harness names each thread after its test.
        let thread = std::thread::current();
        let test =
            thread.name().filter(|&test| test != "main" && is_plain(&test.replace("::", "/")));
        let filter = test.map(|test| format!(" -- --include-ignored --exact {test}"));
        let tests = format!("cargo test -p {}{}", self.name, filter.unwrap_or_default());
        if cfg!(windows) {
            format!("cmd /C \"set {ACCEPT}={name}&& {tests}\"")
        } else {
            format!("{ACCEPT}={name} {tests}")
        }
    }
}

/// Cargo builds programs below `TARGET/PROFILE/`, which has its lock file.
fn target_folder_of(program: &Path) -> Option<&Path> {
    program.ancestors().find(|folder| folder.join(".cargo-lock").exists())?.parent()
}

/// Whether it stays inside its folder, and needs no quotes in a shell.
fn is_plain(name: &str) -> bool {
    let allowed = |character: char| character.is_alphanumeric() || "_-.".contains(character);
    name.split('/').all(|part| !matches!(part, "" | "." | "..") && part.chars().all(allowed))
}

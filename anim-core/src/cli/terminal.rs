//! The progress bar of an export, and Ctrl-C.

use std::fmt::Display;
use std::io::{Write, stderr};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::progress_bar::ProgressBar;
use crate::{Error, Export, Exported, Result};

/// A line on standard error. `eprintln!` would panic on a closed pipe.
pub(super) fn say(line: impl Display) {
    let _ = writeln!(stderr(), "{line}");
}

/// Ctrl-C stops it at the next frame, so that it can clear up. A second one ends the process.
pub(super) fn save(export: &Export, path: &Path) -> Result<Exported> {
    let mut bar = ProgressBar::new();
    SIGNAL_IS_FATAL.store(false, SeqCst);
    let outcome = export.save_with_progress(path, |progress| {
        bar.show(progress);
        if SIGNAL_IS_FATAL.load(SeqCst) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    let interrupted = SIGNAL_IS_FATAL.swap(true, SeqCst);
    // Ctrl-C reaches ffmpeg too, whose failure may be noticed first.
    outcome.map_err(|error| if interrupted { Error::interrupted() } else { error })
}

/// `work` is to ask often whether Ctrl-C was pressed. A second one ends the process.
pub(super) fn catching_interrupts<T>(work: impl FnOnce(&dyn Fn() -> bool) -> T) -> T {
    SIGNAL_IS_FATAL.store(false, SeqCst);
    let outcome = work(&|| SIGNAL_IS_FATAL.load(SeqCst));
    SIGNAL_IS_FATAL.store(true, SeqCst);
    outcome
}

pub(super) fn interrupted() -> Error {
    Error::new(crate::ErrorKind::Interrupted, "interrupted")
}

/// While it is false, a signal only makes it true.
static SIGNAL_IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let fatal = Arc::new(AtomicBool::new(true));
    for signal in [SIGINT, SIGTERM] {
        // With no handler the earlier file is still safe, and only a temporary one is left behind.
        let _ = flag::register_conditional_default(signal, Arc::clone(&fatal))
            .and_then(|_| flag::register(signal, Arc::clone(&fatal)));
    }
    fatal
});

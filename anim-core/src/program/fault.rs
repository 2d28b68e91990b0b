//! How an error leaves an expression.
//!
//! Expressions are ordinary Rust, so they fail by unwinding: ours with an [`Error`], and Rust's own
//! (an index out of range, an `unwrap`) with a panic. [`catch`] turns both into a `Result`.
//!
//! Where a panic aborts, as on the web, nothing can be caught or asked afterwards. There the running
//! line is noted as it changes, and goes into the panic's message.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::error::panic_text;
use crate::{Error, Location, Result};

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static PANIC_SITE: Cell<Option<(String, u32)>> = const { Cell::new(None) };
    static RUNNING_LINE: Cell<Option<Location>> = const { Cell::new(None) };
}

/// Costs nothing where panics unwind.
#[inline(always)]
pub(crate) fn note_line(location: Location) {
    if cfg!(panic = "abort") {
        RUNNING_LINE.set(Some(location));
    }
}

/// For a panic hook where panics abort.
#[cfg(all(target_family = "wasm", feature = "window"))]
pub(crate) fn describe_abort(panic: &panic::PanicHookInfo<'_>) -> String {
    let text = panic_text(panic.payload());
    PANIC_SITE.set(panic.location().map(|site| (site.file().to_owned(), site.line())));
    match (RUNNING_LINE.get().filter(|_| CATCHING.get()), panic.location()) {
        (Some(at), _) => describe_panic(text, at).to_string(),
        (None, Some(site)) if site.file() != file!() => {
            format!("{}:{}: {text}", site.file(), site.line())
        }
        (None, _) => text.to_owned(),
    }
}

/// Whether a run is under way on this thread.
pub(super) fn is_catching() -> bool {
    CATCHING.get()
}

#[cold]
pub(crate) fn raise(error: Error) -> ! {
    if cfg!(panic = "unwind") && CATCHING.get() {
        panic::resume_unwind(Box::new(error))
    }
    // The line is known now, and whoever describes the panic must not add another.
    let line = RUNNING_LINE.take().filter(|_| CATCHING.get());
    panic!("{}", line.into_iter().fold(error, Error::at))
}

#[inline]
pub(crate) fn or_raise<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| raise(error))
}

/// Runs `work` on `subject`. If that fails, `blame` says which line of the program was running.
pub(crate) fn catch<S, T>(
    subject: &mut S,
    work: impl FnOnce(&mut S) -> Result<T>,
    blame: impl FnOnce(&S) -> Location,
) -> Result<T> {
    keep_caught_panics_quiet();
    let was_catching = CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(subject)));
    CATCHING.set(was_catching);
    let error = match outcome {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => error,
        Err(payload) => match payload.downcast::<Error>() {
            Ok(error) => *error,
            Err(payload) => return Err(describe_panic(panic_text(&*payload), blame(subject))),
        },
    };
    Err(error.at(blame(subject)))
}

fn describe_panic(text: &str, at: Location) -> Error {
    let is_users = |file: &str| !file.starts_with("/rustc/") && !file.contains("anim-core");
    let elsewhere = PANIC_SITE
        .take()
        .filter(|(file, line)| is_users(file) && (file.as_str(), *line) != (at.file(), at.line()));
    let site =
        elsewhere.map(|(file, line)| format!(" (in Rust, at {file}:{line})")).unwrap_or_default();
    Error::program(format!("{text}{site}")).at(at)
}

/// Panics anywhere else still reach the hook that was there before.
fn keep_caught_panics_quiet() {
    static INSTALL: Once = Once::new();
    if cfg!(panic = "unwind") && !std::thread::panicking() {
        INSTALL.call_once(|| {
            let earlier_hook = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                if CATCHING.get() {
                    PANIC_SITE
                        .set(panic.location().map(|site| (site.file().to_owned(), site.line())));
                } else {
                    earlier_hook(panic);
                }
            }));
        });
    }
}

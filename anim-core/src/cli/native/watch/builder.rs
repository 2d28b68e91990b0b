//! A thread that runs cargo after each save, until there is a new program.

use std::io::{self, IsTerminal, Read, Write, stderr};
use std::process::{Child, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::sources::{Assets, Fingerprint, with_neighbours};
use super::system;
use crate::cli::native::project::Project;
use crate::cli::native::terminal::say;

const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// Editors save in several steps, and several files at once.
const DEBOUNCE: Duration = Duration::from_millis(40);
/// What cargo says if the user's profile has settings for the package under another spelling, such as `name@1.0`.
const CLASH_OF_OVERRIDES: &str = "multiple package overrides";

/// Dropping it ends any build that is under way.
pub(super) struct Builder {
    /// Nothing is sent: the thread stops when this is gone.
    stop_sender: Option<Sender<()>>,
    thread: Option<JoinHandle<Option<Fingerprint>>>,
}

impl Builder {
    /// Builds at once if the sources are no longer those that the program was built from.
    pub fn start(project: Project, built_from: Option<Fingerprint>) -> Self {
        let (stop_sender, stop) = mpsc::channel();
        let work = Work { project, stop };
        let built_from = built_from.unwrap_or_else(|| work.sources());
        Self {
            stop_sender: Some(stop_sender),
            thread: Some(thread::spawn(move || work.run(built_from))),
        }
    }

    pub fn has_built(&self) -> bool {
        self.thread.as_ref().is_some_and(JoinHandle::is_finished)
    }

    /// What the new program was built from, if there is one.
    pub fn finish(mut self) -> Option<Fingerprint> {
        self.stop()
    }

    fn stop(&mut self) -> Option<Fingerprint> {
        self.stop_sender = None;
        self.thread.take()?.join().ok()?
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        self.stop();
    }
}

struct Report {
    /// `None` if the build was stopped.
    status: Option<ExitStatus>,
    messages: String,
}

/// Its methods give `None` once it is told to stop.
struct Work {
    project: Project,
    stop: Receiver<()>,
}

impl Work {
    fn run(&self, mut sources: Fingerprint) -> Option<Fingerprint> {
        let program = || Fingerprint::of([self.project.program()]);
        let (running, mut assets) = (program(), Assets::default());
        loop {
            let before = sources;
            sources = self.next_save(sources, &mut assets)?;
            // The same program, started again, loads them anew.
            if sources == before {
                return Some(sources);
            }
            say("watch: building");
            match self.build().transpose()? {
                Ok(status) if !status.success() => {
                    say("watch: the build failed; keeping the old version")
                }
                Ok(_) if program() == running => say("watch: the program is unchanged"),
                Ok(_) => return Some(sources),
                Err(cause) => say(format_args!("watch: cannot run cargo: {cause}")),
            }
        }
    }

    fn sources(&self) -> Fingerprint {
        Fingerprint::of(with_neighbours(self.project.inputs()))
    }

    /// It gives the same sources if only an asset has changed.
    fn next_save(&self, built_from: Fingerprint, assets: &mut Assets) -> Option<Fingerprint> {
        let mut seen = built_from;
        loop {
            self.pause(if seen == built_from { POLL_INTERVAL } else { DEBOUNCE })?;
            let before = std::mem::replace(&mut seen, self.sources());
            if seen == before && (seen != built_from || assets.have_been_saved()) {
                return Some(seen);
            }
        }
    }

    /// Prints what cargo said only if it failed, so that warnings do not repeat on every save.
    fn build(&self) -> io::Result<Option<ExitStatus>> {
        let mut report = self.run_cargo(&self.project.quickening_arguments())?;
        if report.messages.contains(CLASH_OF_OVERRIDES) {
            report = self.run_cargo(&[])?;
        }
        if report.status.is_some_and(|status| !status.success()) {
            let _ = stderr().write_all(report.messages.as_bytes());
        }
        Ok(report.status)
    }

    fn run_cargo(&self, arguments: &[String]) -> io::Result<Report> {
        let mut command = self.project.build_command();
        command.args(arguments);
        if stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none() {
            command.arg("--color=always");
        }
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut cargo = system::start_build(&mut command, self.project.files())?;
        let (pipe, mut messages) = (cargo.stderr.take(), Vec::new());
        let status = thread::scope(|scope| {
            scope.spawn(|| pipe.map(|mut pipe| pipe.read_to_end(&mut messages)));
            self.wait_for(cargo)
        })?;
        Ok(Report { status, messages: String::from_utf8_lossy(&messages).into_owned() })
    }

    fn wait_for(&self, mut cargo: Child) -> io::Result<Option<ExitStatus>> {
        while self.pause(Duration::from_millis(10)).is_some() {
            if let Some(status) = cargo.try_wait()? {
                return Ok(Some(status));
            }
        }
        system::end_build(&mut cargo)?;
        cargo.wait().map(|_| None)
    }

    fn pause(&self, time: Duration) -> Option<()> {
        (self.stop.recv_timeout(time) == Err(RecvTimeoutError::Timeout)).then_some(())
    }
}

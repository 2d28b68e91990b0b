//! An `ffmpeg` process that takes its input through a pipe.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

const MESSAGE_BYTES: u64 = 4096;
const FRAMES_AHEAD: usize = 3;

/// The names in its list of encoders, or `None` if it gives no list.
pub(super) fn encoders() -> Option<Vec<String>> {
    let output = Command::new("ffmpeg").args(["-hide_banner", "-encoders"]).output().ok()?;
    let text = String::from_utf8_lossy(&output.stdout);
    let (_legend, list) = text.split_once("------")?;
    Some(list.lines().filter_map(|line| line.split_whitespace().nth(1)).map(Into::into).collect())
}

/// Dropped before it is finished, it ends the process.
pub(super) struct Ffmpeg {
    process: Child,
    input: Option<Feed>,
    messages: Option<JoinHandle<String>>,
}

impl Ffmpeg {
    pub fn start(arguments: Vec<OsString>) -> io::Result<Self> {
        let mut command = Command::new("ffmpeg");
        command.args(["-hide_banner", "-loglevel", "error", "-y"]).args(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut process = command.spawn().map_err(|cause| {
            io::Error::other(format!(
                "video needs `ffmpeg` on the PATH, and it could not be started: {cause}; .gif and .apng need no other program"
            ))
        })?;
        // Left unread, the pipe would fill up and stall it.
        let messages = process.stderr.take().map(|pipe| thread::spawn(|| read_start(pipe)));
        Ok(Self { input: process.stdin.take().map(Feed::start), process, messages })
    }

    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.input.as_ref().is_none_or(|input| input.send(bytes)) {
            Ok(())
        } else {
            self.finish()
        }
    }

    /// Closes its input and waits for it.
    pub fn finish(&mut self) -> io::Result<()> {
        let fed = self.input.take().map_or(Ok(()), Feed::finish);
        self.wait()?;
        fed.map_err(|cause| io::Error::other(format!("ffmpeg did not take every frame: {cause}")))
    }

    fn wait(&mut self) -> io::Result<()> {
        let status = self.process.wait()?;
        let messages = self.messages.take().and_then(|reader| reader.join().ok());
        match messages.as_deref().unwrap_or_default().trim() {
            "" if status.success() => Ok(()),
            // Some versions exit with 0 when the disk fills up as they close the file.
            said if status.success() && !said.contains("Error ") => Ok(()),
            "" => Err(io::Error::other(format!("ffmpeg failed ({status})"))),
            said => Err(io::Error::other(format!("ffmpeg failed ({status}):\n{said}"))),
        }
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// A thread that writes to the pipe, so that the next frames are drawn while ffmpeg is busy.
struct Feed {
    filled: Sender<Vec<u8>>,
    emptied: Receiver<Vec<u8>>,
    writer: JoinHandle<io::Result<()>>,
}

impl Feed {
    fn start(mut pipe: ChildStdin) -> Self {
        let ((filled, to_write), (written, emptied)) = (channel::<Vec<u8>>(), channel());
        let writer = thread::spawn(move || {
            (0..FRAMES_AHEAD).for_each(|_| _ = written.send(Vec::new()));
            to_write
                .iter()
                .try_for_each(|bytes| pipe.write_all(&bytes).map(|()| _ = written.send(bytes)))
        });
        Self { filled, emptied, writer }
    }

    /// Returns whether the pipe is still open.
    fn send(&self, bytes: &[u8]) -> bool {
        self.emptied.recv().is_ok_and(|mut buffer| {
            bytes.clone_into(&mut buffer);
            self.filled.send(buffer).is_ok()
        })
    }

    fn finish(self) -> io::Result<()> {
        drop(self.filled);
        self.writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn read_start(mut pipe: ChildStderr) -> String {
    let mut start = Vec::new();
    let _ = pipe.by_ref().take(MESSAGE_BYTES).read_to_end(&mut start);
    let _ = io::copy(&mut pipe, &mut io::sink());
    String::from_utf8_lossy(&start).into_owned()
}

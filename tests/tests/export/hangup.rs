//! The closing of the terminal.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::Scratch;
use crate::process::{Outcome, PROGRAM};

/// Sends each signal once the temporary file is there.
fn signalled(scratch: &Scratch, mut command: Command, signals: &str) -> Child {
    command.args("--out a.jsonl --duration 100000".split(' ')).stdout(Stdio::null());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    while scratch.names("").is_empty() {
        assert!(child.try_wait().unwrap().is_none(), "it ended by itself");
        std::thread::sleep(Duration::from_millis(2));
    }
    let kill = format!("for name in {signals}; do kill -s $name {}; done", child.id());
    Outcome::of(scratch.launcher("sh", "").args(["-c", &kill])).expect(0, &[]);
    child
}

#[test]
fn it_clears_up_however_often_it_comes() {
    let scratch = Scratch::new();
    let child = signalled(&scratch, scratch.command("endless", ""), "STOP HUP CONT HUP HUP HUP");
    Outcome::from(child.wait_with_output().unwrap()).expect(130, &["interrupted"]);
    assert_eq!(scratch.names(""), [""; 0]);
}

#[test]
fn under_nohup_the_export_goes_on() {
    let scratch = Scratch::new();
    let mut nohup = scratch.launcher("nohup", "endless");
    nohup.arg(PROGRAM);
    let mut child = signalled(&scratch, nohup, "HUP");
    let file = scratch.path(&scratch.names("")[0]);
    let written = || file.metadata().expect("the export has stopped").len();
    let enough = written() + 100_000;
    while written() < enough {
        assert!(child.try_wait().unwrap().is_none(), "the export has stopped");
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
}

//! A program under test, which ends when the test does.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command};

use crate::desk::{Desk, wait_for};

pub fn probe(name: &str, flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_window_probe"));
    command.env("PROBE", name).args(flags.split_whitespace());
    command
}

pub fn signal(process: u32, name: &str) {
    let script = format!("kill -s {name} {process}");
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

pub struct Program {
    child: Child,
    log: PathBuf,
}

impl Program {
    pub fn start(desk: &Desk, mut command: Command) -> Self {
        let log = desk.path("stderr");
        command.env("DISPLAY", &desk.display).current_dir(desk.path(""));
        Self { child: command.stderr(File::create(&log).unwrap()).spawn().unwrap(), log }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn is_running(&mut self) -> bool {
        self.child.try_wait().unwrap().is_none()
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        wait_for("the program to end", || self.child.try_wait().unwrap()).code()
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    #[track_caller]
    pub fn says(&self, words: &str) {
        wait_for(words, || self.stderr().contains(words).then_some(()));
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
        eprint!("{}", self.stderr());
    }
}

//! Running the sample program.

use std::process::Command;

use crate::{Scratch, assert_mentions};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_export-sample");

pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn expect(self, code: i32, in_stderr: &[&str]) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        assert_mentions(&self.stderr, in_stderr);
        self
    }
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }
}

impl Scratch {
    /// Any program, to be run in this folder with no display.
    pub fn launcher(&self, program: &str, sample: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env("SAMPLE", sample);
        for name in
            ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_RUNTIME_DIR", "ANIM_ACCEPT"]
        {
            command.env_remove(name);
        }
        command
    }

    pub fn command(&self, sample: &str, flags: &str) -> Command {
        let mut command = self.launcher(PROGRAM, sample);
        command.args(flags.split_whitespace());
        command
    }

    pub fn run(&self, sample: &str, flags: &str) -> Outcome {
        Outcome::of(&mut self.command(sample, flags))
    }
}

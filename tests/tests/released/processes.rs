//! The programs that have a `main`, run with flags as their users run them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::expected::{Differences, ROOT, Table};
use crate::{pictures, trace};

/// A copy of `programs/files`, so that nothing can write to the frozen ones.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        copy(&Path::new(ROOT).join("programs/files"), folder.path());
        Self(folder)
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn call(&self, line: &str) -> Output {
        let mut words = line.split_whitespace();
        let mut command = Command::new(env!("CARGO_BIN_EXE_released-launcher"));
        command.env("PROGRAM", words.next().unwrap()).args(words).current_dir(self.0.path());
        // `assert_frame!` looks for its references below this.
        command.env("CARGO_MANIFEST_DIR", self.0.path());
        for name in ["ANIM_ACCEPT", "DISPLAY", "WAYLAND_DISPLAY"] {
            command.env_remove(name);
        }
        command.output().unwrap()
    }

    #[track_caller]
    fn run(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.call(line);
        assert!(status.success(), "`{line}` failed: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }
}

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
        return;
    }
    fs::create_dir_all(to).unwrap();
    for name in fs::read_dir(from).unwrap().map(|entry| entry.unwrap().file_name()) {
        copy(&from.join(&name), &to.join(&name));
    }
}

/// With `picture`, the flags of a PNG to hold it to as well.
fn hold(name: &str, line: &str, picture: Option<&str>) {
    let (folder, mut differences) = (Folder::new(), Differences::default());
    folder.run(&format!("{line} --out run.jsonl"));
    let trace = fs::read_to_string(folder.path("run.jsonl")).unwrap();
    trace::compare(name, trace::summarize(&trace), &mut differences);
    if let Some(flags) = picture {
        folder.run(&format!("{line} {flags} --out frame.png"));
        pictures::compare(name, &folder.path("frame.png"), &mut differences);
    }
    differences.assert_none();
}

fn hold_texts(file: &str, texts: Table) {
    let mut differences = Differences::default();
    differences.compare_table(file, texts, |was, now| (0, format!("gave {was} and gives {now}")));
    differences.assert_none();
}

#[test]
fn readme() {
    hold("readme", "readme", Some("--sheet 4 --scale 0.2"));
}

#[test]
fn readme_in_part() {
    hold("readme_in_part", "readme --at 1.5s --duration 750ms --fps 24", None);
}

#[test]
fn first_program() {
    hold("first_program", "first_program", Some("--at 1 --scale 0.3"));
}

#[test]
fn font_and_image_files() {
    hold("files", "files", Some("--at 500ms"));
}

#[test]
fn hello() {
    hold("hello", "hello world", Some("--scale 0.5"));
}

#[test]
fn life_gun() {
    hold("life_gun", "life --generations 60 --size 50x30 --input life.input", Some("--scale 0.4"));
}

#[test]
fn life_random() {
    hold("life_random", "life --random --wrap --rule B36/S23 --seed 3 --duration 1s", None);
}

#[test]
fn own_flags() {
    let line = "own_flags --scene 2 --quality 80 --embed words --present --mute --input game.txt";
    hold("own_flags", line, None);
}

#[test]
fn what_is_printed_and_recorded() {
    let folder = Folder::new();
    let life = folder.run("life --text --pattern pentomino.rle --size 12x9 --generations 5");
    let export = folder.run("export");
    folder.run("readme --input game.txt --seed 9 --record again.txt --out run.jsonl");
    let texts = [
        ("life", life.as_str()),
        ("export", export.split(" in ").next().unwrap()),
        ("record", &fs::read_to_string(folder.path("again.txt")).unwrap()),
    ];
    hold_texts("printed.notes", texts.map(|(key, text)| (key.into(), format!("{text:?}"))).into());
}

#[test]
fn exit_codes() {
    let folder = Folder::new();
    let lines = [
        "readme --help",
        "readme --seed fresh --exit --out a.svg",
        "readme --duration 100ms --out frames/",
        "readme --fps 0 --out a.gif",
        "readme --out a.unknown",
        "readme --input missing --out a.gif",
        "readme --watch --exit",
        "readme --watch --help",
        "readme --unknown --help",
        "hello",
    ];
    let code = |line: &str| (line.to_owned(), format!("{:?}", folder.call(line).status.code()));
    hold_texts("exit_codes.notes", lines.map(code).into());
}

#[test]
fn examples_that_check_themselves() {
    let folder = Folder::new();
    folder.run("own_loop");
    folder.run("test_run");
}

#[test]
fn reference_images_match_and_another_does_not() {
    let folder = Folder::new();
    folder.run("comparing_frames");
    let [start, end] =
        ["start", "end"].map(|name| folder.path(&format!("tests/frames/dot/{name}.png")));
    fs::copy(start, end).unwrap();
    assert!(!folder.call("comparing_frames").status.success());
}

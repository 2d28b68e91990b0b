//! An X server, and a window on it.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

use crate::picture::Picture;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

#[track_caller]
pub fn wait_for<T>(what: &str, look: impl FnMut() -> Option<T>) -> T {
    poll(look).unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

fn poll<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if let Some(found) = look() {
            return Some(found);
        }
        thread::sleep(Duration::from_millis(30));
    }
    None
}

pub struct Desk {
    server: Child,
    pub display: String,
    folder: TempDir,
}

impl Desk {
    /// The pointer starts in a corner, away from any window.
    pub fn new() -> Self {
        Self::with("-screen 0 1280x800x24")
    }

    pub fn with(server_flags: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -nolisten tcp -noreset -nocursor".split(' '))
            .args(server_flags.split(' '))
            .arg("-fbdir")
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let number: u32 = number.trim().parse().expect("Xvfb names its display");
        let desk = Self { server, display: format!(":{number}"), folder };
        desk.xdotool("mousemove 1279 799");
        desk
    }

    /// A place in the folder that programs run in.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn set_layout(&self, layout: &str) {
        let mut setxkbmap = Command::new("setxkbmap");
        setxkbmap.args(layout.split(' ')).env("DISPLAY", &self.display);
        assert!(setxkbmap.status().expect("setxkbmap is installed").success());
    }

    pub fn xdotool(&self, words: &str) -> String {
        self.try_xdotool(words).unwrap_or_else(|| panic!("xdotool {words} failed"))
    }

    fn try_xdotool(&self, words: &str) -> Option<String> {
        let mut command = Command::new("xdotool");
        command.args(words.split(' ')).env("DISPLAY", &self.display).env("LC_ALL", "C.UTF-8");
        let output = command.output().expect("xdotool is installed");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Waits until the window has drawn something, and gives it the keyboard.
    pub fn window(&self) -> Window<'_> {
        let id = wait_for("a window", || self.try_xdotool("search --onlyvisible --name ^probe$"));
        let window = Window { desk: self, id };
        window.shows("a first frame", |picture| {
            picture.at(picture.width / 4, picture.height / 2) != 0
        });
        window.tell("windowfocus", "");
        window
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        // Unlike `kill`, this lets it remove its socket.
        crate::program::signal(self.server.id(), "TERM");
        self.server.wait().unwrap();
    }
}

pub struct Window<'a> {
    desk: &'a Desk,
    id: String,
}

impl Window<'_> {
    pub fn tell(&self, command: &str, arguments: &str) {
        self.desk.xdotool(format!("{command} {} {arguments}", self.id).trim());
    }

    pub fn point_at(&self, x: usize, y: usize) {
        self.tell("mousemove --window", &format!("{x} {y}"));
    }

    /// Waits until the window's part of the screen passes a test, and returns it.
    #[track_caller]
    pub fn shows(&self, what: &str, test: impl Fn(&Picture) -> bool) -> Picture {
        poll(|| Some(self.picture()).filter(&test)).unwrap_or_else(|| {
            panic!("the window never showed {what}; see {}", self.keep(what).display())
        })
    }

    /// Saves a screenshot for a person to look at.
    pub fn keep(&self, name: &str) -> PathBuf {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join(format!("window-{}.png", name.replace(' ', "-")));
        self.picture().save(&path);
        path
    }

    /// Xvfb keeps the screen in a file in the format of `xwd`.
    fn picture(&self) -> Picture {
        let geometry = self.desk.xdotool(&format!("getwindowgeometry --shell {}", self.id));
        let [left, top, width, height] = ["X=", "Y=", "WIDTH=", "HEIGHT="].map(|name| {
            geometry
                .lines()
                .find_map(|line| line.strip_prefix(name)?.parse::<usize>().ok())
                .unwrap()
        });
        let mut file = fs::read(self.desk.path("Xvfb_screen0")).unwrap();
        // The last pixel may be shorter than a word.
        file.extend([0; 2]);
        let word = |at: usize| <[u8; 4]>::try_from(&file[at..at + 4]).unwrap();
        let field = |index: usize| u32::from_be_bytes(word(index * 4)) as usize;
        let (header, pixel_bytes, stride, colors) = (field(0), field(11) / 8, field(12), field(19));
        Picture::painted(width, height, |x, y| {
            let at = header + colors * 12 + (top + y) * stride + (left + x) * pixel_bytes;
            let pixel = u32::from_le_bytes(word(at)) as usize;
            let channel = |mask: usize| (((pixel & mask) * 255 + mask / 2) / mask) as u8;
            u32::from_be_bytes([0, channel(field(14)), channel(field(15)), channel(field(16))])
        })
    }
}

//! Exports, the command line, input files and the test kit's pictures.

mod apng;
mod decode;
mod encodings;
mod failures;
mod flags;
mod folder;
mod gif;
mod gif_colors;
#[cfg(unix)]
mod hangup;
mod input_files;
mod kit;
mod process;
mod samples;
mod scenes;
mod sheet;
mod stills;
mod svg;
mod svg_depth;
mod trace;
mod video;
mod video_encoders;

use std::fs;
use std::path::{Path, PathBuf};

use anim_core::{Animation, Renderer};
use image::RgbaImage;
use tempfile::TempDir;

/// A folder that lasts as long as one test.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// What is in one of its folders, in order, hidden names included.
    fn names(&self, folder: impl AsRef<Path>) -> Vec<String> {
        let entries = fs::read_dir(self.0.path().join(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

/// Every frame of an animation that ends, straight from the renderer.
fn drawn(animation: &Animation) -> Vec<RgbaImage> {
    let (mut run, mut renderer) = (animation.start().unwrap(), Renderer::new());
    let mut frames = Vec::new();
    loop {
        let frame = renderer.draw(run.scene());
        frames.push(RgbaImage::from_raw(frame.width(), frame.height(), frame.to_rgba()).unwrap());
        if !run.step().unwrap() {
            return frames;
        }
    }
}

#[track_caller]
fn assert_mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

//! A video's chapters, as the text that `ffmpeg` calls `ffmetadata`.

use std::fmt::Write;

use super::video::Container;
use crate::run::SceneMark;

/// `first` is the frame of the run that the video begins with.
pub(super) fn metadata(marks: &[SceneMark], first: u64, fps: u32, container: Container) -> String {
    let mut text = ";FFMETADATA1\n".to_owned();
    // An MP4's first chapter begins with the video, whatever time it is given.
    let lead_in = marks.first().map(|mark| first..mark.frames.start);
    let lead_in = lead_in.filter(|frames| container == Container::Mp4 && !frames.is_empty());
    let scenes = marks.iter().map(|mark| (&*mark.name, mark.frames.clone()));
    for (name, frames) in lead_in.map(|frames| ("Start", frames)).into_iter().chain(scenes) {
        let (start, end, title) = (frames.start - first, frames.end - first, escaped(name));
        let _ =
            writeln!(text, "[CHAPTER]\nTIMEBASE=1/{fps}\nSTART={start}\nEND={end}\ntitle={title}");
    }
    text
}

fn escaped(name: &str) -> String {
    let mut text = String::new();
    for letter in name.chars() {
        match letter {
            '=' | ';' | '#' | '\\' => text.extend(['\\', letter]),
            _ if letter.is_control() => text.push(' '),
            _ => text.push(letter),
        }
    }
    // ffmpeg joins the next line to one that ends in a backslash, even an escaped one.
    text.extend(name.ends_with('\\').then_some(' '));
    text
}

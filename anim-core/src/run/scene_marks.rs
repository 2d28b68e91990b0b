//! Which scene each frame shows, for a timeline and for a video's chapters.

use std::ops::Range;
use std::rc::Rc;

use super::Run;

/// Frames in a row that have the same innermost scene.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SceneMark {
    pub name: Rc<str>,
    pub frames: Range<u64>,
    chapter: usize,
}

/// In order, and none overlaps another.
#[derive(Debug, Default)]
pub(crate) struct SceneMarks(Vec<SceneMark>);

impl SceneMarks {
    pub fn all(&self) -> &[SceneMark] {
        &self.0
    }

    /// Takes each frame in turn, and passes over those that it has had.
    pub fn note(&mut self, run: &Run) {
        let (frame, Some(chapter)) = (run.frame(), run.newest_chapter()) else { return };
        match self.0.last_mut() {
            Some(last) if frame < last.frames.end => {}
            Some(last) if last.chapter == chapter && last.frames.end == frame => {
                last.frames.end += 1
            }
            _ => {
                let name = run.chapters()[chapter].name.clone();
                self.0.push(SceneMark { name, frames: frame..frame + 1, chapter });
            }
        }
    }

    pub fn forget_after(&mut self, frame: u64) {
        self.0.truncate(self.0.partition_point(|mark| mark.frames.start <= frame));
        if let Some(last) = self.0.last_mut() {
            last.frames.end = last.frames.end.min(frame + 1);
        }
    }
}

//! An animation in a window, with its inspector.
//!
//! Only [`screen`] knows minifb, and only [`event_loop`] knows the screen. Events go to the
//! [`viewer`], which works the [`deck`], which plays the [`timeline`]; [`compose`] draws the result.

mod area;
mod compose;
mod deck;
mod event;
mod event_loop;
mod inspector;
mod layout;
mod pace;
mod player;
mod screen;
mod snapshots;
mod still;
#[cfg(test)]
mod tests;
mod timeline;
mod viewer;

use std::time::Instant;

pub(crate) use area::Size;
use deck::Deck;
use event_loop::{Departure, EventLoop};
pub(crate) use screen::Position;
use screen::Screen;
use timeline::Timeline;
use viewer::Viewer;

use crate::{Animation, Recording, Result, Run, RunOptions};

/// How to show an animation.
#[derive(Clone, Debug)]
pub(crate) struct WindowOptions {
    pub run: RunOptions,
    /// The seconds to start at.
    pub at: Option<f64>,
    /// The most seconds to play, the end left out.
    pub duration: Option<f64>,
    /// The window's first size, as a multiple of the canvas's.
    pub scale: f64,
    /// Close at the end, in place of holding the last frame.
    pub exit: bool,
}

impl Default for WindowOptions {
    fn default() -> Self {
        Self { run: RunOptions::new(), at: None, duration: None, scale: 1.0, exit: false }
    }
}

/// How a window stood when it was told to leave, so that another can take its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bookmark {
    pub seconds: f64,
    pub is_playing_back: bool,
    pub is_inspecting: bool,
    pub is_paused: bool,
    /// Its size without room for the inspector, unless it was still the size that it opened with.
    pub size: Option<Size>,
    pub position: Option<Position>,
}

/// Shows an animation in a window, in real time, until that is closed. It reads no flags.
///
/// Esc closes the window, F1 opens the inspector and F12 saves the frame as a PNG. On macOS it must
/// be called on the main thread.
///
/// ```no_run
/// use anim_core::prelude::*;
/// run_animation(&animation! {
///     let dot = circle { pos: (0, 240), velocity: (320, 0) };
///     move dot for 2s;
/// })?;
/// # Ok::<(), anim_core::Error>(())
/// ```
///
/// # Errors
///
/// If there is no display, or the program fails. A failure after frame 0 is first shown in the
/// inspector, and returned when the window is closed.
pub fn run_animation(animation: &Animation) -> Result<()> {
    show(animation, &WindowOptions::default(), &mut Recording::default())
}

/// Fills `recording` with the seed, rate and input of the timeline, even if it fails after frame 0.
pub(crate) fn show(
    animation: &Animation,
    options: &WindowOptions,
    recording: &mut Recording,
) -> Result<()> {
    show_until(animation, options, recording, None, &|| false).map(drop)
}

/// Like [`show`], from a bookmark. If it leaves because it must, it gives a new one.
pub(crate) fn show_until(
    animation: &Animation,
    options: &WindowOptions,
    recording: &mut Recording,
    resume: Option<Bookmark>,
    must_leave: &dyn Fn() -> bool,
) -> Result<Option<Bookmark>> {
    let viewer = viewer_for(animation.start_with(&options.run)?, options, resume);
    *recording = viewer.deck.timeline().recording();
    let size = resume.and_then(|bookmark| bookmark.size).unwrap_or(viewer.window);
    let position = resume.and_then(|bookmark| bookmark.position);
    let screen = Screen::open(viewer.deck.timeline().run().title(), size, position)?;

    let mut event_loop = EventLoop::new(screen, viewer, options);
    let departure = event_loop.run(must_leave);
    let mut bookmark = event_loop.bookmark();
    bookmark.size = bookmark.size.or(resume.and_then(|earlier| earlier.size));
    let viewer = event_loop.close();
    let timeline = viewer.deck.timeline();
    *recording = timeline.recording();
    match departure? {
        Departure::Told => Ok(Some(bookmark)),
        Departure::Closed => timeline.failure().cloned().map_or(Ok(None), Err),
    }
}

fn viewer_for(start: Run, options: &WindowOptions, resume: Option<Bookmark>) -> Viewer {
    let (rate, size) = (start.rate(), Size::of(start.scene()).scaled(options.scale));
    let first = rate.frame_at(options.at.unwrap_or(0.0));
    let frames = options.duration.map_or(u64::MAX, |seconds| rate.frame_at(seconds).max(1));
    let mut timeline = Timeline::new(start, first.saturating_add(frames - 1));
    if resume.is_some_and(|bookmark| !bookmark.is_playing_back) {
        timeline.count_playback_as_history();
    }
    let mut viewer = Viewer::new(Deck::new(timeline, first, Instant::now()), size);
    if let Some(bookmark) = resume {
        viewer.deck.go_to(rate.frame_at(bookmark.seconds));
        viewer.deck.is_paused = bookmark.is_paused;
        viewer.inspector.is_open = bookmark.is_inspecting;
    }
    viewer
}

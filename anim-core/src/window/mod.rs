//! An animation in a window.

use std::time::{Duration, Instant};

use crate::{Animation, Error, ErrorKind, Recording, Renderer, Result, RunOptions};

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

/// Shows an animation in a window until that is closed. It reads no flags.
///
/// # Errors
///
/// If there is no display, or the program fails.
pub fn run_animation(animation: &Animation) -> Result<()> {
    show(animation, &WindowOptions::default(), &mut Recording::default())
}

/// Fills `recording` with the seed, rate and input of what was shown, even if it fails.
pub(crate) fn show(
    animation: &Animation,
    options: &WindowOptions,
    recording: &mut Recording,
) -> Result<()> {
    let mut run = animation.start_with(&options.run)?;
    *recording = Recording::new(run.seed(), run.fps());
    run.playback().for_each(|(frame, input)| recording.push(frame, input));
    let first = run.rate().frame_at(options.at.unwrap_or(0.0));
    let end = options.duration.map_or(u64::MAX, |seconds| first + run.rate().frame_at(seconds));
    while run.frame() < first && run.step()? {}
    let failed = |error| {
        let advice = "with no display, write a file with `--out`";
        Error::new(ErrorKind::Window, format!("cannot show a window ({error}); {advice}"))
    };
    let mut renderer = Renderer::new().with_scale(options.scale);
    let frame = renderer.draw(run.scene());
    let (width, height) = (frame.width() as usize, frame.height() as usize);
    let mut window =
        minifb::Window::new(run.title(), width, height, Default::default()).map_err(failed)?;
    let started = Instant::now();
    while window.is_open() && !window.is_key_down(minifb::Key::Escape) {
        let pixels = renderer.draw(run.scene()).pixels();
        window.update_with_buffer(pixels, width, height).map_err(failed)?;
        std::thread::sleep(Duration::from_millis(8));
        let due = first + run.rate().frame_at(started.elapsed().as_secs_f64());
        while run.frame() < due.min(end.saturating_sub(1)) && run.step()? {}
        if options.exit && (run.is_finished() || due >= end) {
            break;
        }
    }
    Ok(())
}

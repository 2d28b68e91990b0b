//! Our whole GIF export against ffmpeg's palette filters on frames that are already drawn.

use std::fs;
use std::process::Command;

use anim_core::{Export, Renderer};

use crate::{Result, Row, median, milliseconds, scenes};

const FRAMES: u32 = 120;

pub fn against_ffmpeg() -> Result<Row> {
    let (story, folder) = (scenes::breakout(), tempfile::tempdir()?);
    let [raw, our_file, their_file] =
        ["frames.rgba", "ours.gif", "theirs.gif"].map(|name| folder.path().join(name));
    let (mut run, mut renderer, mut frames) = (story.start()?, Renderer::new(), Vec::new());
    for _ in 0..FRAMES {
        frames.extend(renderer.draw(run.scene()).to_rgba());
        run.step()?;
    }
    fs::write(&raw, frames)?;

    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg
        .args([
            "-v",
            "error",
            "-y",
            "-f",
            "rawvideo",
            "-pix_fmt",
            "rgba",
            "-s",
            "640x480",
            "-r",
            &run.fps().to_string(),
            "-i",
        ])
        .arg(&raw);
    ffmpeg.args(["-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse"]).arg(&their_file);
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..3 {
        let (time, written) = milliseconds(|| {
            Export::new(&story).duration(f64::from(FRAMES) / f64::from(run.fps())).save(&our_file)
        });
        written?;
        ours.push(time);
        let (time, status) = milliseconds(|| ffmpeg.status());
        status
            .map_err(|error| format!("ffmpeg: {error}"))?
            .success()
            .then_some(())
            .ok_or("ffmpeg failed")?;
        theirs.push(time);
    }
    let [our_size, their_size] =
        [fs::metadata(our_file)?, fs::metadata(their_file)?].map(|file| file.len() as f64 / 1000.0);
    let check = format!("{our_size:.0} kB against {their_size:.0} kB");
    Ok(Row {
        peer: "ffmpeg",
        ours: median(ours),
        theirs: median(theirs),
        check,
        check_holds: our_size <= 1.1 * their_size,
    })
}

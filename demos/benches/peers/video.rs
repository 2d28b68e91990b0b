//! Our whole MP4 export against Manim's, and against ffmpeg on frames that are ready to encode.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anim_core::{Export, Renderer};

use crate::{Result, Row, milliseconds, scenes};

const SECONDS: u32 = 5;
const FRAMES: u32 = 60 * SECONDS;
const RAW: &str = "-v error -y -f rawvideo -s 1920x1080 -r 60 -pix_fmt";

/// [`scenes::live_graph`], as Manim says it.
const MANIM_SCENE: &str = "
from manim import *
class Graph(Scene):
    def construct(self):
        axes = Axes([0, 10, 1], [-2, 2, 1], x_length=12, y_length=6, tips=False)
        axes.add_coordinates(
            {x: Text(str(x), font_size=20) for x in range(1, 11)},
            {y: Text(str(y), font_size=20) for y in (-2, -1, 1, 2)})
        t = ValueTracker(0)
        def wave(k, color):
            return always_redraw(lambda: axes.plot(lambda x: np.sin(k * x - t.get_value()), color=color))
        self.add(axes, wave(1, RED), wave(2, GREEN), wave(3, BLUE))
        self.play(t.animate.set_value(5), run_time=5, rate_func=linear)
";

pub fn against_ffmpeg() -> Result<Row> {
    let folder = tempfile::tempdir()?;
    let mut convert =
        command("ffmpeg", &format!("{RAW} rgba -i - -pix_fmt yuv420p ready.yuv"), folder.path());
    let mut converter = convert.stdin(Stdio::piped()).spawn()?;
    let (mut run, mut renderer) = (scenes::live_graph().start()?, Renderer::new());
    let mut pipe = converter.stdin.take().ok_or("ffmpeg has no input")?;
    for _ in 0..FRAMES {
        pipe.write_all(&renderer.draw(run.scene()).to_rgba())?;
        run.step()?;
    }
    drop(pipe);
    converter.wait()?;
    let settings = "-c:v libx264 -crf 15 -preset veryfast -bf 0 -movflags +faststart";
    let encode = command(
        "ffmpeg",
        &format!("{RAW} yuv420p -i ready.yuv {settings} theirs.mp4"),
        folder.path(),
    );
    compare("ffmpeg", encode, folder.path(), "theirs.mp4")
}

pub fn against_manim() -> Result<Row> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("graph.py"), MANIM_SCENE)?;
    let render = command("manim", "-qh --disable_caching --silent graph.py Graph", folder.path());
    compare("Manim", render, folder.path(), "media/videos/graph/1080p60/Graph.mp4")
}

fn command(program: &str, arguments: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).current_dir(folder);
    command
}

fn compare(peer: &'static str, mut rival: Command, folder: &Path, made: &str) -> Result<Row> {
    let story = scenes::live_graph();
    let (ours, exported) = milliseconds(|| {
        Export::new(&story).duration(f64::from(SECONDS)).save(folder.join("ours.mp4"))
    });
    let (exported, (theirs, output)) = (exported?, milliseconds(|| rival.output()));
    let output = output.map_err(|error| format!("{peer}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{peer}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    let count = "-v error -show_entries stream=nb_frames -of csv=p=0";
    let counted = command("ffprobe", count, folder).arg(made).output()?.stdout;
    let frames: u64 = String::from_utf8(counted)?.trim().parse()?;
    let [our_size, their_size] =
        [exported.bytes(), fs::metadata(folder.join(made))?.len()].map(|bytes| bytes / 1000);
    let check = format!(
        "{} frames in {our_size} kB against {frames} in {their_size} kB",
        exported.frames()
    );
    Ok(Row { peer, ours, theirs, check, check_holds: frames == exported.frames() })
}

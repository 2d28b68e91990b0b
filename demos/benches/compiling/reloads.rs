//! The time from saving a story under `--watch` to seeing it. It needs Xvfb.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::Result;
use crate::project::Project;
use crate::stories::STORIES;

const LINES: usize = 300;
const EDITS: u8 = 8;
const SCREEN: [i64; 2] = [640, 480];
const PATIENCE: Duration = Duration::from_secs(60);

/// It is ended when it is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = Command::new("kill").arg(self.0.id().to_string()).status();
        let _ = self.0.wait();
    }
}

fn story(red: u8) -> String {
    let canvas = format!("animation! {{ canvas {{ background: rgb({red}, 200, 200) }}");
    STORIES[0].program(LINES, 0).replace("animation! {", &canvas)
}

/// The file ends with the screen's pixels, as blue, green, red and a spare byte.
fn seconds_until_it_shows(red: u8, screen: &Path) -> Result<f64> {
    let (start, mut pixel, [width, _]) = (Instant::now(), [0; 3], SCREEN);
    while pixel != [200, 200, red] {
        if start.elapsed() > PATIENCE {
            return Err("the new version did not show".into());
        }
        sleep(Duration::from_millis(10));
        let mut file = File::open(screen)?;
        file.seek(SeekFrom::End(-4 * (100 * width + width / 2)))?;
        file.read_exact(&mut pixel)?;
    }
    Ok(start.elapsed().as_secs_f64())
}

pub fn measure(project: &Project) -> Result<()> {
    project.build(&story(0))?;
    let ([width, height], folder) = (SCREEN, Path::new(env!("CARGO_TARGET_TMPDIR")));
    let flags = format!("-displayfd 1 -nolisten tcp -noreset -screen 0 {width}x{height}x24 -fbdir");
    let mut xvfb = Command::new("Xvfb");
    let mut server =
        Process(xvfb.args(flags.split(' ')).arg(folder).stdout(Stdio::piped()).spawn()?);
    let mut number = String::new();
    BufReader::new(server.0.stdout.as_mut().ok_or("Xvfb has no output")?).read_line(&mut number)?;

    let mut run = project.command(&["run"]);
    run.args(["--", "--watch"]).env("DISPLAY", format!(":{}", number.trim()));
    let (_program, screen) =
        (Process(run.stderr(Stdio::null()).spawn()?), folder.join("Xvfb_screen0"));
    seconds_until_it_shows(0, &screen)?;
    let mut figures = Vec::new();
    for red in 1..=EDITS {
        sleep(Duration::from_secs(1));
        project.save(&story(red))?;
        figures.push(format!("{:.1}", seconds_until_it_shows(red, &screen)?));
    }
    println!("Seconds to show each edit of {LINES} lines: {}", figures.join(", "));
    Ok(())
}

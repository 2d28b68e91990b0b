//! Each sort of input at a usual size and at ten times that, and an hour of a game:
//! `cargo bench -p demos --features full --bench inputs`.
//!
//! Each size runs in a process of its own, whose processor time and peak memory Linux reports. Words after
//! `--` choose rows.

mod game;
mod loads;
#[path = "../scaling/memory.rs"]
mod memory;

use std::ops::ControlFlow;
use std::process::Command;

use anim_core::{Export, Progress, Renderer};
use loads::{LOADS, Load};
use memory::megabytes;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const FRAMES: u32 = 60;
/// Slow frames stop after this many milliseconds.
const PATIENCE: f64 = 1000.0;
const ROUNDS: usize = 3;

/// Of this thread. Other programs on the machine hardly change them.
fn milliseconds() -> Result<f64> {
    // Linux brings the count up to date when a thread yields.
    std::thread::yield_now();
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat")?;
    Ok(figures.split(' ').next().unwrap_or_default().parse::<f64>()? / 1e6)
}

/// The time to the first frame, that of each further one, and the memory.
fn measure_here(load: &Load, size: usize) -> Result<[f64; 3]> {
    // What is loaded once, such as fonts and grammars, would hide the growth.
    Renderer::new().threads(1).draw((load.story)(load.usual / 10).start()?.scene());
    let (story, mut renderer) = ((load.story)(size), Renderer::new().threads(1));
    let start = milliseconds()?;
    let mut run = story.start()?;
    renderer.draw(run.scene());
    let (first, mut frames) = (milliseconds()?, 0);
    while frames < FRAMES && milliseconds()? - first < PATIENCE {
        run.step()?;
        renderer.draw(run.scene());
        frames += 1;
    }
    Ok([first - start, (milliseconds()? - first) / f64::from(frames), megabytes("VmHWM")?])
}

/// The least of a few rounds.
fn measure_apart(index: usize, size: usize) -> Result<[f64; 3]> {
    let mut least = [f64::INFINITY; 3];
    for _ in 0..ROUNDS {
        let output = Command::new(std::env::current_exe()?)
            .args(["--one", &index.to_string(), &size.to_string()])
            .output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        for (least, figure) in least.iter_mut().zip(str::from_utf8(&output.stdout)?.split(' ')) {
            *least = least.min(figure.parse()?);
        }
    }
    Ok(least)
}

fn an_hour_played() -> Result<()> {
    let (mut run, mut renderer) = (game::story().start()?, Renderer::new().threads(1));
    print!("MB in use every 10 minutes of a game, with every 10th frame drawn:");
    while run.time() < 3600.0 && run.step()? {
        if run.frame().is_multiple_of(10) {
            renderer.draw(run.scene());
        }
        if run.frame().is_multiple_of(600 * u64::from(run.fps())) {
            print!(" {:.1}", megabytes("VmRSS")?);
        }
    }
    println!(" ({} levels, {} sounds)", run.get::<f64>("levels")?, run.get::<f64>("sounds")?);
    Ok(())
}

fn an_hour_mixed() -> Result<()> {
    let path = std::env::temp_dir().join(format!("anim-hour-{}.wav", std::process::id()));
    let mut readings = Vec::new();
    Export::new(&game::story()).duration(3600.0).save_with_progress(&path, |progress| {
        if let Progress::Writing { done, .. } = progress
            && (done + 60) / (600 * 60) > readings.len() as u64
        {
            readings.push(megabytes("VmRSS").unwrap_or(f64::NAN));
        }
        ControlFlow::Continue(())
    })?;
    println!("The same while its sound is mixed into a file: {readings:.1?}");
    Ok(std::fs::remove_file(path)?)
}

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [flag, index, size] = words.as_slice()
        && flag == "--one"
    {
        let [first, frame, memory] = measure_here(&LOADS[index.parse::<usize>()?], size.parse()?)?;
        print!("{first} {frame} {memory}");
        return Ok(());
    }
    if let [flag, hour] = words.as_slice()
        && flag == "--hour"
    {
        return if hour == "played" { an_hour_played() } else { an_hour_mixed() };
    }
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    println!("| Input | Size | ms to the first frame | ms a frame | MB |\n|---|---|---|---|---|");
    for (index, load) in LOADS.iter().enumerate().filter(|(_, load)| is_wanted(load.name)) {
        let sizes = [load.usual, 10 * load.usual];
        let (usual, large) = (measure_apart(index, sizes[0])?, measure_apart(index, sizes[1])?);
        let [first, frame, memory] =
            [(0, 1), (1, 2), (2, 0)].map(|(at, digits): (usize, usize)| {
                let (usual, large) = (usual[at], large[at]);
                format!("{usual:.digits$} / {large:.digits$} ({:.1}×)", large / usual)
            });
        println!("| {} | {} / {} | {first} | {frame} | {memory} |", load.name, sizes[0], sizes[1]);
    }
    for hour in ["played", "mixed"].into_iter().filter(|hour| is_wanted(&format!("hour {hour}"))) {
        if !Command::new(std::env::current_exe()?).args(["--hour", hour]).status()?.success() {
            return Err("the game failed".into());
        }
    }
    Ok(())
}

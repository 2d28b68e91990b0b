//! How time and memory grow with the size of a program: `cargo bench -p demos --bench scaling`.
//!
//! Each size runs in a process of its own, whose peak memory Linux reports. Words after `--` choose rows.

#[expect(dead_code, reason = "nothing calls its `main`")]
#[path = "../../examples/fireworks.rs"]
mod fireworks;
mod loads;
mod memory;

use std::process::Command;
use std::time::{Duration, Instant};

use anim_core::Renderer;
use loads::{LOADS, Load};
use memory::megabytes;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SIZES: [u32; 3] = [1000, 10_000, 100_000];
const FRAMES: u32 = 60;
const ROUNDS: u32 = 3;
/// Slow frames stop after this long, and the runs of one size in a round after twice that.
const PATIENCE: Duration = Duration::from_secs(1);
/// How often each size runs in a round. A short run alone could fall in a lull that a long one cannot.
const RUNS: [u32; 3] = [30, 6, 1];

#[derive(Clone, Copy)]
struct Cost {
    milliseconds_a_frame: f64,
    megabytes: f64,
}

fn measure_here(load: &Load, size: u32) -> Result<Cost> {
    let before = megabytes("VmRSS")?;
    let (mut run, mut renderer) = ((load.story)(size.into()).start()?, Renderer::new().threads(1));
    let mut seconds_a_frame = |most: u32| -> Result<f64> {
        let (start, mut frames) = (Instant::now(), 0);
        while frames < most && start.elapsed() < PATIENCE {
            run.step()?;
            if load.is_drawn {
                renderer.draw(run.scene());
            }
            frames += 1;
        }
        Ok(start.elapsed().as_secs_f64() / f64::from(frames))
    };
    seconds_a_frame(10)?;
    Ok(Cost {
        milliseconds_a_frame: seconds_a_frame(FRAMES)? * 1e3,
        megabytes: megabytes("VmHWM")? - before,
    })
}

fn measure_apart(index: usize, size: u32) -> Result<Cost> {
    let output = Command::new(std::env::current_exe()?)
        .args(["--one", &index.to_string(), &size.to_string()])
        .output()?;
    let text = String::from_utf8(output.stdout)?;
    let (time, memory) = text
        .trim()
        .split_once(' ')
        .ok_or_else(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
    Ok(Cost { milliseconds_a_frame: time.parse()?, megabytes: memory.parse()? })
}

/// The sizes take turns, so that whatever else runs on the machine slows them all alike.
fn mean_costs(index: usize) -> Result<[Cost; 3]> {
    let mut means = [Cost { milliseconds_a_frame: 0.0, megabytes: 0.0 }; 3];
    for _ in 0..ROUNDS {
        for ((mean, size), runs) in means.iter_mut().zip(SIZES).zip(RUNS) {
            let start = Instant::now();
            let runs = (0..runs).take_while(|_| start.elapsed() < 2 * PATIENCE);
            let costs = runs.map(|_| measure_apart(index, size)).collect::<Result<Vec<_>>>()?;
            let count = f64::from(ROUNDS) * costs.len() as f64;
            for cost in costs {
                mean.milliseconds_a_frame += cost.milliseconds_a_frame / count;
                mean.megabytes += cost.megabytes / count;
            }
        }
    }
    Ok(means)
}

fn an_hour_of_fireworks() -> Result<()> {
    let mut run = fireworks::story().start()?;
    print!("\nMemory in use during an hour of fireworks, in MB, every 10 minutes:");
    for minutes in (10..=60).step_by(10) {
        while run.time() < f64::from(minutes) * 60.0 && run.step()? {}
        print!(" {:.1}", megabytes("VmRSS")?);
    }
    println!();
    Ok(())
}

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [flag, index, size] = words.as_slice()
        && flag == "--one"
    {
        let cost = measure_here(&LOADS[index.parse::<usize>()?], size.parse()?)?;
        println!("{} {}", cost.milliseconds_a_frame, cost.megabytes);
        return Ok(());
    }
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    println!(
        "| Load | ms a frame at 1,000 / 10,000 / 100,000 | Growth | MB | Growth |\n|---|---|---|---|---|"
    );
    for (index, load) in LOADS.iter().enumerate().filter(|(_, load)| is_wanted(load.name)) {
        let costs = mean_costs(index)?;
        let columns = |figure: fn(&Cost) -> f64, digits: usize| {
            let [small, middle, large] = [0, 1, 2].map(|size| figure(&costs[size]));
            format!(
                "{small:.digits$} / {middle:.digits$} / {large:.digits$} | {:.1}×, {:.1}×",
                middle / small,
                large / middle
            )
        };
        println!(
            "| {} | {} | {} |",
            load.name,
            columns(|cost| cost.milliseconds_a_frame, 4),
            columns(|cost| cost.megabytes, 1)
        );
    }
    if is_wanted("fireworks") { an_hour_of_fireworks() } else { Ok(()) }
}

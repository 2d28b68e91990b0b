//! anim beside the fastest peers, in one run: `cargo bench -p demos --features peers --bench peers`.
//!
//! It needs `bgolly`, `ffmpeg` and `manim` on the PATH. Words after `--` choose rows by name.

#[allow(dead_code, reason = "only the stepper is timed")]
#[path = "../../examples/life/board/mod.rs"]
mod board;
mod drawing;
mod figures;
mod gif;
mod life;
mod physics;
mod scenes;
mod vello;
mod video;

use std::process::ExitCode;
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const ROUNDS: usize = 3;

/// One comparison. Times are in milliseconds.
struct Row {
    peer: &'static str,
    ours: f64,
    theirs: f64,
    /// What shows that both sides did the same work, and whether it is within its bound.
    check: String,
    check_holds: bool,
}

struct Case {
    name: &'static str,
    threads: &'static [usize],
    /// The ratio to reach with each of those.
    reach: &'static [f64],
    measure: fn(usize) -> Result<Row>,
}

const CASES: &[Case] = &[
    Case {
        name: "10,000 circles",
        threads: &[1, 2],
        reach: &[10.0, 8.0],
        measure: |threads| drawing::against_vello(&scenes::circles(), threads),
    },
    Case {
        name: "10,000 rects",
        threads: &[1, 2],
        reach: &[5.0, 3.0],
        measure: |threads| drawing::against_vello(&scenes::rects(), threads),
    },
    Case {
        name: "1,000 stars",
        threads: &[1, 2],
        reach: &[4.0, 4.0],
        measure: |threads| drawing::against_vello(&scenes::stars(), threads),
    },
    Case {
        name: "200 curves",
        threads: &[1, 2],
        reach: &[3.0, 3.0],
        measure: |threads| drawing::against_vello(&scenes::curves(), threads),
    },
    Case {
        name: "5,000 glyphs",
        threads: &[1, 2],
        reach: &[3.0, 3.0],
        measure: |threads| drawing::against_vello(&scenes::glyphs(), threads),
    },
    Case {
        name: "5,000 sprites",
        threads: &[1, 2],
        reach: &[3.0, 3.0],
        measure: |threads| drawing::against_vello(&scenes::sprites(), threads),
    },
    Case {
        name: "50 shadows at 1080p",
        threads: &[1, 2],
        reach: &[2.0, 2.0],
        measure: |threads| drawing::against_vello(&scenes::shadows(), threads),
    },
    Case {
        name: "60 bricks at 1080p",
        threads: &[1],
        reach: &[10.0],
        measure: |_| drawing::against_tiny_skia(&scenes::bricks()),
    },
    Case {
        name: "10,000 elastic balls",
        threads: &[1, 2],
        reach: &[7.0, 5.0],
        measure: physics::against_rapier,
    },
    Case {
        name: "Life 1024², 1,000 generations",
        threads: &[1],
        reach: &[3.0],
        measure: |_| life::against_golly(1024),
    },
    Case {
        name: "Life 4096², 1,000 generations",
        threads: &[1],
        reach: &[8.0],
        measure: |_| life::against_golly(4096),
    },
    Case {
        name: "GIF of 120 breakout frames",
        threads: &[2],
        reach: &[5.0],
        measure: |_| gif::against_ffmpeg(),
    },
    Case {
        name: "MP4 of a live graph, against Manim",
        threads: &[2],
        reach: &[3.5],
        measure: |_| video::against_manim(),
    },
    Case {
        name: "MP4 of a live graph, against its encoding",
        threads: &[2],
        reach: &[0.87],
        measure: |_| video::against_ffmpeg(),
    },
];

fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64() * 1e3, result)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Each side's quickest round, since whatever else runs on the machine can only slow one down.
fn quickest_of_rounds(case: &Case, threads: usize) -> Result<Row> {
    (1..ROUNDS).try_fold((case.measure)(threads)?, |best, _| {
        let row = (case.measure)(threads)?;
        let (ours, theirs) = (best.ours.min(row.ours), best.theirs.min(row.theirs));
        Ok(Row { ours, theirs, ..if best.check_holds { row } else { best } })
    })
}

fn main() -> ExitCode {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!(
        "| Scene | Threads | anim, ms | Peer | Peer, ms | Ratio | Aim | Check |\n|---|---|---|---|---|---|---|---|"
    );
    let mut outcome = ExitCode::SUCCESS;
    for case in CASES
        .iter()
        .filter(|case| wanted.is_empty() || wanted.iter().any(|word| case.name.contains(word)))
    {
        for (&threads, &reach) in case.threads.iter().zip(case.reach) {
            match quickest_of_rounds(case, threads) {
                Ok(Row { peer, ours, theirs, check, check_holds }) => {
                    let (name, ratio) = (case.name, theirs / ours);
                    let verdict = if ratio >= reach && check_holds { "" } else { ", **missed**" };
                    println!(
                        "| {name} | {threads} | {ours:.3} | {peer} | {theirs:.2} | {ratio:.2}× | {reach}×{verdict} | {check} |"
                    );
                }
                Err(error) => {
                    eprintln!("{}: {error}", case.name);
                    outcome = ExitCode::FAILURE;
                }
            }
        }
    }
    outcome
}

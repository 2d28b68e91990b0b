//! How much longer an export takes in a debug build than in a release build.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::Result;
use crate::project::Project;

const ROUNDS: usize = 3;
const DEMOS: [(&str, &str); 4] = [
    ("breakout", include_str!("../../examples/breakout.rs")),
    ("fireworks", include_str!("../../examples/fireworks.rs")),
    ("linear_map", include_str!("../../examples/linear_map.rs")),
    ("chimes", include_str!("../../examples/chimes.rs")),
];
const FORMATS: [&str; 11] = [
    "a.gif",
    "a.apng",
    "frames/",
    "a.png",
    "a.png --sheet 12",
    "a.svg",
    "a.mp4",
    "a.webm",
    "a.jsonl",
    "a.wav",
    "a.html",
];

pub fn compare(project: &Project) -> Result<()> {
    println!(
        "| Debug / release, ms | {} |\n|---|{}",
        FORMATS.join(" | "),
        "---|".repeat(FORMATS.len())
    );
    for (name, source) in DEMOS {
        let (programs, mut cells) = (project.programs(source)?, Vec::new());
        for format in FORMATS {
            let mut quickest = [f64::INFINITY; 2];
            for _ in 0..ROUNDS {
                for (time, program) in quickest.iter_mut().zip(&programs) {
                    *time = time.min(milliseconds_to_export(program, format)?);
                }
            }
            let [debug, release] = quickest;
            cells.push(format!("{debug:.0} / {release:.0} = {:.2}×", debug / release));
        }
        println!("| `{name}` | {} |", cells.join(" | "));
    }
    Ok(())
}

fn milliseconds_to_export(program: &Path, format: &str) -> Result<f64> {
    let mut command = Command::new(program);
    command.args(["--seed", "1", "--out"]).args(format.split(' '));
    if format != "a.html" {
        command.args(["--duration", "5s"]);
    }
    // A page is built from the crate that the program is in, and not from this one.
    command.env_remove("CARGO_MANIFEST_DIR");
    let start = Instant::now();
    let output = command.current_dir(program.with_file_name("")).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(start.elapsed().as_secs_f64() * 1e3)
}

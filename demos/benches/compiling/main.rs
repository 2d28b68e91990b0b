//! What builds and the macros' output cost: `cargo bench -p demos --bench compiling`.
//!
//! After `--`, one of `rebuilds`, `reloads`, `loops`, `exports` and `clean` chooses a part.

mod exports;
// It is built in the project. Here it is only checked.
#[allow(dead_code)]
mod loops;
mod project;
mod reloads;
mod stories;

use project::{OPTIMISED, Project, README};
use stories::STORIES;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const LINES: [usize; 4] = [250, 500, 1000, 2000];
const EDITS: usize = 3;

fn rebuilds(project: &Project) -> Result<()> {
    println!("| Story | Seconds to rebuild at 250 / 500 / 1,000 / 2,000 lines |\n|---|---|");
    for story in &STORIES {
        let mut figures = Vec::new();
        for lines in LINES {
            project.build(&story.program(lines, 0))?;
            let times = (1..=EDITS).map(|edit| project.build(&story.program(lines, edit)));
            let times = times.collect::<Result<Vec<_>>>()?;
            figures.push(format!("{:.1}", times.into_iter().fold(f64::INFINITY, f64::min)));
        }
        println!("| {} | {} |", story.name, figures.join(" / "));
    }
    Ok(())
}

fn loops(project: &Project) -> Result<()> {
    for profile in ["dev", "release"] {
        println!("\nThe {profile} profile:\n\n{}", project.run(include_str!("loops.rs"), profile)?);
    }
    Ok(())
}

fn clean_builds() -> Result<()> {
    for (name, features) in [("default", &[][..]), ("full", &["full"])] {
        let project = Project::new(features, README)?;
        project.clean()?;
        let seconds = project.build(include_str!("../../examples/breakout.rs"))?;
        println!("A clean build with the {name} features: {seconds:.0} s");
    }
    Ok(())
}

fn main() -> Result<()> {
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let project = Project::new(&[], README)?;
    match only.as_deref() {
        None => {
            clean_builds()?;
            rebuilds(&project)?;
            reloads::measure(&project)?;
            loops(&project)?;
            exports::compare(&Project::new(&["sound"], OPTIMISED)?)
        }
        Some("clean") => clean_builds(),
        Some("rebuilds") => rebuilds(&project),
        Some("reloads") => reloads::measure(&project),
        Some("loops") => loops(&project),
        Some("exports") => exports::compare(&Project::new(&["sound"], OPTIMISED)?),
        Some(other) => {
            Err(format!("`{other}` is not `rebuilds`, `reloads`, `loops`, `exports` or `clean`")
                .into())
        }
    }
}

//! What the macros' output costs: `cargo bench -p demos --bench compiling`.

mod project;
mod stories;

use project::Project;
use stories::STORIES;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const LINES: [usize; 4] = [250, 500, 1000, 2000];
const EDITS: usize = 3;

fn rebuilds() -> Result<()> {
    let project = Project::new()?;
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

fn main() -> Result<()> {
    rebuilds()
}

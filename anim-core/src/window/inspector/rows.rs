//! What the side panel says.

use super::format;
use super::source::Sources;
use crate::Color;
use crate::run::inspect::Datum;
use crate::window::controls::PlaybackControls;
use crate::window::pace::Cost;

/// A message can hold any amount of the user's text.
const LONGEST_MESSAGE: usize = 600;

#[derive(Debug, PartialEq)]
pub(in crate::window) enum Row {
    Failure { place: String, message: String, code: Option<String> },
    Heading { title: &'static str, aside: String },
    Fact { name: &'static str, value: String, swatch: Option<Color> },
    File(&'static str),
    Task { line: u32, code: Option<String>, tasks: usize },
}

pub(super) fn of(controls: &PlaybackControls, draw_cost: Cost, sources: &mut Sources) -> Vec<Row> {
    let (timeline, run) = (controls.timeline(), controls.timeline().run());
    let mut rows = Vec::new();
    if let Some(failure) = timeline.failure().filter(|_| timeline.is_at_end()) {
        rows.push(Row::Failure {
            place: failure.location().map_or("Error".to_owned(), |place| place.to_string()),
            message: failure.message().chars().take(LONGEST_MESSAGE).collect(),
            code: failure.location().and_then(|place| sources.line(place)).map(str::to_owned),
        });
    }

    let fact = |name, value| Row::Fact { name, value, swatch: None };
    let (step, draw) = (timeline.step_cost().milliseconds(), draw_cost.milliseconds());
    let (snapshots, megabytes) =
        (timeline.snapshots().count(), timeline.snapshots().bytes() as f64 / 1e6);
    rows.extend([
        Row::Heading { title: "RUN", aside: format!("{} fps", run.fps()) },
        fact("seed", run.seed().to_string()),
        fact("frame cost", format!("{:.2} ms: step {step:.2}, draw {draw:.2}", step + draw)),
        fact("shapes", run.scene().shape_count().to_string()),
        fact("snapshots", format!("{snapshots}, about {megabytes:.2} MB")),
    ]);

    let names = run.names();
    rows.push(Row::Heading { title: "VARIABLES", aside: names.len().to_string() });
    rows.extend(names.iter().map(|named| Row::Fact {
        name: named.name,
        value: format::datum(&named.value, run.scene()),
        swatch: if let Datum::Color(color) = named.value { Some(color) } else { None },
    }));

    let waiting = run.waiting();
    let tasks: usize = waiting.iter().map(|waiting| waiting.tasks).sum();
    rows.push(Row::Heading { title: "TASKS WAIT AT", aside: tasks.to_string() });
    for in_one_file in waiting.chunk_by(|a, b| a.location.file() == b.location.file()) {
        rows.push(Row::File(in_one_file[0].location.file()));
        rows.extend(in_one_file.iter().map(|waiting| Row::Task {
            line: waiting.location.line(),
            code: sources.line(waiting.location).map(str::to_owned),
            tasks: waiting.tasks,
        }));
    }
    rows
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::prelude::*;
    use crate::window::timeline::Timeline;

    #[test]
    fn it_names_the_seed_the_variables_and_the_lines_that_tasks_wait_at() {
        let first_line = line!();
        let story = animation! {
            canvas { seed: 7 }
            let score = 2.5;
            let dot = circle { pos: (10, 20) };
            together for _each in 0..3 {
                wait 1s;
            }
        };
        let controls =
            PlaybackControls::new(Timeline::new(story.start().unwrap(), 100), 0, Instant::now());
        let rows = of(&controls, Cost::default(), &mut Sources::default());
        let fact = |name, value: &str| Row::Fact { name, value: value.to_owned(), swatch: None };
        for row in [
            fact("seed", "7"),
            fact("score", "2.5"),
            fact("dot", "circle at (10, 20)"),
            Row::File(file!()),
            Row::Task { line: first_line + 6, code: Some("wait 1s;".to_owned()), tasks: 3 },
        ] {
            assert!(rows.contains(&row), "{row:?} is not among {rows:#?}");
        }
    }
}

//! What the side panel says.

use super::source::Sources;
use super::words;
use crate::Color;
use crate::run::inspect::Datum;
use crate::window::deck::Deck;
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

pub(super) fn of(deck: &Deck, draw_cost: Cost, sources: &mut Sources) -> Vec<Row> {
    let (timeline, run) = (deck.timeline(), deck.timeline().run());
    let mut rows = Vec::new();
    if let Some(failure) = timeline.failure().filter(|_| timeline.is_at_end()) {
        rows.push(Row::Failure {
            place: failure.location().map_or("Error".to_owned(), |place| place.to_string()),
            message: failure.message().chars().take(LONGEST_MESSAGE).collect(),
            code: failure.location().and_then(|place| sources.line(place)).map(str::to_owned),
        });
    }

    let fact = |name, value| Row::Fact { name, value, swatch: None };
    let (step, draw) = (deck.step_cost().milliseconds(), draw_cost.milliseconds());
    let (snapshots, megabytes) =
        (timeline.snapshots().count(), timeline.snapshots().bytes() as f64 / 1e6);
    rows.extend([
        Row::Heading { title: "RUN", aside: format!("{} fps", run.fps()) },
        fact("seed", run.seed().to_string()),
        fact("frame cost", format!("{step:.2} ms step + {draw:.2} ms draw")),
        fact("shapes", run.scene().shape_count().to_string()),
        fact("snapshots", format!("{snapshots}, about {megabytes:.2} MB")),
    ]);

    let names = run.names();
    rows.push(Row::Heading { title: "VARIABLES", aside: names.len().to_string() });
    rows.extend(names.iter().map(|named| Row::Fact {
        name: named.name,
        value: words::datum(&named.value, run.scene()),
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

//! Random programs never panic, hang or fail a validator, and one that is rewound goes on as it did.

mod author;
mod cast;
mod commands;
mod contacts;
mod properties;
mod trial;

use std::collections::BTreeSet;

use trial::Plan;

/// Set `ANIM_RANDOM_PROGRAMS` to try more.
const PROGRAMS: u64 = 300;

/// `CommandKind` is not exhaustive, so no `match` here could tell of a new one.
fn names_of_commands() -> Vec<&'static str> {
    let source = include_str!("../../../../anim-core/src/run/interpreter/command.rs");
    let (_, rest) = source.split_once("pub enum CommandKind {").unwrap();
    let rows = rest.lines().take_while(|line| *line != "}").map(str::trim_start);
    let names = rows.filter_map(|row| row.split(['(', ',', ' ']).next());
    names.filter(|name| name.starts_with(char::is_uppercase)).collect()
}

#[test]
fn every_kind_property_and_command_can_be_mixed_and_rewound() {
    let count = std::env::var("ANIM_RANDOM_PROGRAMS").map_or(PROGRAMS, |it| it.parse().unwrap());
    let mut covered = BTreeSet::new();
    for plan in (0..count).map(Plan::new) {
        match plan.try_out() {
            Ok(words) => covered.extend(words),
            Err(_) => {
                let least = plan.shrunk();
                panic!("{}\n{least:?}\n{:?}", least.try_out().unwrap_err(), least.story().story());
            }
        }
    }
    let commands = names_of_commands();
    assert!(commands.contains(&"Let") && commands.contains(&"Temporary"), "{commands:?}");
    let written = properties::ALL.iter().filter(|row| !row.owners.is_empty());
    let wanted = commands.into_iter().chain(written.map(|row| row.name)).map(String::from);
    let wanted = wanted.chain(properties::KINDS.iter().map(|kind| format!("Kind::{kind:?}")));
    let missing = Vec::from_iter(wanted.filter(|word| !covered.contains(word)));
    assert!(missing.is_empty(), "no program that ran to its end had {missing:?}");
}

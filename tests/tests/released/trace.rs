//! A trace in little space, with no frame left unchecked.
//!
//! A key has an entry `FRAME=VALUE` for each sampled frame at which it has a new value. If it changed
//! on the way there, the entry ends in `~CHECKSUM`, of its values since the sample before.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::value::RawValue;

use crate::expected::{Differences, Table};

const INTERVALS: usize = 6;
/// A longer value is stored as its checksum.
const LONGEST: usize = 90;
const ABSENT: &str = "absent";

/// Values stay as they were written, so that numbers are compared to the last digit.
type Row<'a> = BTreeMap<String, &'a str>;

/// FNV-1a, whose result no version of Rust changes.
pub fn checksum(bytes: impl IntoIterator<Item = u8>) -> String {
    let mix = |sum: u32, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", bytes.into_iter().fold(0x811c_9dc5, mix))
}

/// The first and the last of this many frames, and a few between.
pub fn samples(frames: usize) -> BTreeSet<usize> {
    (0..=INTERVALS).map(|step| (frames - 1) * step / INTERVALS).collect()
}

pub fn summarize(trace: &str) -> Table {
    let rows: Vec<Row> = trace.lines().map(row_of).collect();
    let keys: BTreeSet<&String> = rows.iter().flat_map(Row::keys).collect();
    let summary = |key: &String| {
        let values: Vec<&str> = rows.iter().map(|row| *row.get(key).unwrap_or(&ABSENT)).collect();
        let (mut entries, mut start, mut before) = (Vec::new(), 0, ABSENT);
        for sample in samples(rows.len()) {
            let (between, value) = (&values[start..sample], values[sample]);
            let entry = format!("{}={}", rows[sample]["frame"], shortened(value));
            if between.iter().any(|&other| other != before) {
                entries.push(format!("{entry}~{}", checksum(between.join("\n").bytes())));
            } else if value != before {
                entries.push(entry);
            }
            (start, before) = (sample + 1, value);
        }
        (key.clone(), entries.join("\t"))
    };
    keys.into_iter().map(summary).collect()
}

pub fn compare(name: &str, summary: Table, differences: &mut Differences) {
    differences.compare_table(&format!("{name}.trace"), summary, first_difference);
}

fn row_of(line: &str) -> Row<'_> {
    let mut row = Row::new();
    flatten(String::new(), line, &mut row);
    row
}

/// Objects are taken apart, inside lists too, because they may gain keys.
fn flatten<'a>(key: String, json: &'a str, row: &mut Row<'a>) {
    if json.starts_with('{') {
        for (name, value) in serde_json::from_str::<BTreeMap<String, &RawValue>>(json).unwrap() {
            let dot = if key.is_empty() { "" } else { "." };
            flatten(format!("{key}{dot}{name}"), value.get(), row);
        }
    } else if json.starts_with('[') && json.contains('{') {
        let items: Vec<&RawValue> = serde_json::from_str(json).unwrap();
        row.insert(format!("{key}[{}]", items.len()), "end");
        for (index, item) in items.into_iter().enumerate() {
            flatten(format!("{key}[{index}]"), item.get(), row);
        }
    } else {
        row.insert(key, json);
    }
}

fn shortened(value: &str) -> String {
    if value.len() <= LONGEST {
        return value.to_owned();
    }
    let start: String = value.chars().take(20).collect();
    format!("{start}…{}", checksum(value.bytes()))
}

fn first_difference(released: &str, present: &str) -> (u64, String) {
    let [released, present] = [released, present].map(|entries| {
        let entries = entries.split('\t').filter_map(|entry| entry.split_once('='));
        entries.map(|(frame, rest)| (frame.parse().unwrap(), rest)).collect::<BTreeMap<u64, &str>>()
    });
    let frames = released.keys().chain(present.keys());
    let frame = *frames.filter(|frame| released.get(frame) != present.get(frame)).min().unwrap();
    let [was, now] = [&released, &present].map(|entries| {
        let entry = entries.range(..=frame).next_back().map_or(ABSENT, |(_, entry)| entry);
        entry.rsplit_once('~').filter(|(_, sum)| !sum.contains('"')).map_or(entry, |parts| parts.0)
    });
    if was == now {
        return (frame, format!("differs on the way to frame {frame}, where it is {now} again"));
    }
    (frame, format!("at frame {frame} was {was} and is {now}"))
}

#[test]
fn the_last_digit_of_any_frame_shows_in_the_summary() {
    let with_a_slip_at = |slip| {
        let line = |frame| {
            let x = if frame == slip { "0.30000000000000004" } else { "0.3" };
            format!("{{\"frame\":{frame},\"dots\":[{{\"x\":{x}}}]}}\n")
        };
        summarize(&(0..61).map(line).collect::<String>()).remove("dots[0].x").unwrap()
    };
    for slip in 0..61_u64 {
        let (frame, _) = first_difference(&with_a_slip_at(61), &with_a_slip_at(slip));
        assert_eq!(frame, slip.next_multiple_of(10));
    }
}

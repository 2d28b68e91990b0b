use std::time::Instant;

use anim_core::prelude::*;
use anim_core::{Export, RunOptions};
use serde_json::{Value, json};

use crate::samples::slide;
use crate::{Scratch, decode};

fn traced(export: Export) -> Vec<Value> {
    let scratch = Scratch::new();
    let exported = export.save(scratch.path("trace.jsonl")).unwrap();
    let lines = decode::trace(exported.path());
    assert_eq!(
        (exported.frames(), exported.width().zip(exported.height())),
        (lines.len() as u64, None)
    );
    lines
}

#[test]
fn a_line_a_frame_has_its_number_time_and_shapes() {
    let slide = slide(60, WHITE);
    let lines = traced(Export::new(&slide).options(RunOptions::new().fps(4)).at(0.5).scale(3.0));
    assert_eq!(lines.len(), 3);
    for (line, frame) in lines.iter().zip(2..) {
        let time = f64::from(frame) / 4.0;
        assert_eq!(
            [&line["frame"], &line["time"], &line["shapes"]],
            [&json!(frame), &json!(time), &json!(1)]
        );
        assert_eq!(line["names"]["square"]["pos"], json!([5.0 + 60.0 * time, 15.0]));
    }
}

#[test]
fn the_time_of_the_last_frame_is_its_own_not_the_storys_end() {
    let lines = traced(Export::new(&animation! { canvas { fps: 10 } wait 150ms; }));
    assert_eq!(lines.last().unwrap()["time"], 0.2);
}

#[test]
fn each_kind_of_value_has_its_form() {
    let now = Instant::now();
    let lines = traced(Export::new(&animation! {
        let score = 3;
        let third = 1 / 3;
        let huge = -1e300;
        let done = false;
        let place = (1.5, -2);
        let ink = rgba(255, 8, 0, 0.2);
        let rows = [[1, 2], [3]];
        let board = Cells::from_art(".#.\n##.");
        let foreign = now;
    }));
    let expected = json!({
        "score": 3, "third": 1.0 / 3.0, "huge": -1e300, "done": false, "place": [1.5, -2.0],
        "ink": "#ff080033", "rows": [[1, 2], [3]], "board": [[0, 1, 0], [1, 1, 0]],
    });
    assert_eq!(lines[0]["names"], expected);
}

#[test]
fn names_appear_when_reached_and_groups_count_their_members() {
    let lines = traced(Export::new(&animation! {
        canvas { fps: 1 }
        let crowd = group {};
        repeat 3 { add circle { parent: crowd }; }
        wait 1s;
        let late = rect {};
        remove late;
    }));
    assert_eq!([&lines[0]["shapes"], &lines[0]["names"]["crowd"]["len"]], [3, 3]);
    assert_eq!(lines[0]["names"].get("late"), None);
    assert_eq!(lines[1]["names"]["late"]["on_canvas"], false);
}

#[test]
fn any_text_and_any_number_stay_valid_json() {
    let words = "\"},\\ \n\r\t\0\u{7f}\u{2028} é 🎈";
    let lines = traced(Export::new(&animation! {
        let said = words;
        let odd = [0 / 0, 1 / 0, -1 / 0];
        let far = (1 / 0, 2);
    }));
    let expected = json!({ "said": words, "odd": [null, null, null], "far": [null, 2.0] });
    assert_eq!(Vec::from_iter(lines.iter().map(|line| &line["names"])), [&expected]);
}

//! Order, joining and line breaks in the world's scripts.

use anim_core::prelude::*;
use anim_core::testing::TestRun;
use anim_core::{Kind, prop};

use crate::{BLOCKS, difference, frame_at, parts, says, warnings};

/// The letters from left to right.
fn as_seen(words: &'static str) -> String {
    let story = animation! {
        let line = text { text: words, font: Font::default().or(Font::from_bytes(BLOCKS)) };
        let _letters = line.letters();
    };
    let run = TestRun::new(&story);
    let mut letters = run.all(Kind::Part);
    letters.sort_by(|a, b| a.pos().x.total_cmp(&b.pos().x));
    letters.iter().map(says).collect()
}

fn lines(words: &'static str, wrap: f64) -> Vec<String> {
    let story = animation! {
        let all = text { text: words, font: Font::from_bytes(BLOCKS).or(Font::default()), font_size: 10, wrap: wrap };
        let _lines = all.lines();
    };
    parts(&TestRun::new(&story))
}

// The right-hand sides are from `fribidi --nopad --nomirror`, less the spaces.
#[test]
fn mixed_directions_come_out_in_unicodes_order() {
    assert_eq!(as_seen("אב 123 ג"), "ג123בא");
    assert_eq!(as_seen("ab אב ג cd"), "abגבאcd");
    assert_eq!(as_seen("אב ab cd ג!"), "!גabcdבא");
    assert_eq!(as_seen("a א 1.5 ב b"), "aב1.5אb");
}

#[test]
fn a_bracket_is_mirrored_in_a_line_that_runs_leftward() {
    let shown = |words: &'static str| {
        let story = animation! {
            add text { text: words, font: Font::default().or(Font::from_bytes(BLOCKS)), font_size: 80, pos: canvas.center };
        };
        frame_at(&story, 0.0)
    };
    // The marks U+202D and U+202C force an order.
    assert!(difference(&shown("א(ב"), &shown("\u{202d}ב)א\u{202c}")) < 2);
}

#[test]
fn a_wrapped_line_is_reordered_by_itself() {
    let story = animation! {
        let all = text { text: "א ב ג", font: BLOCKS, font_size: 10, wrap: 25 };
        let (first, second, third) = (all.part("א"), all.part("ב"), all.part("ג"));
    };
    let run = TestRun::new(&story);
    let [first, second, third] = ["first", "second", "third"].map(|name| run.shape(name).pos());
    assert!(first.x > second.x && first.y == second.y && third.y > first.y);
}

#[test]
fn chinese_breaks_between_its_characters_but_not_before_a_full_stop_or_after_a_bracket() {
    assert_eq!(lines("一二三一二", 30.0), ["一二三", "一二"]);
    assert_eq!(lines("一二三。一", 30.0), ["一二", "三。一"]);
    assert_eq!(lines("一二「三一", 30.0), ["一二", "「三一"]);
    assert_eq!(lines("一二0000", 30.0), ["一二", "0000"]);
}

#[test]
fn latin_breaks_only_after_spaces_and_dashes() {
    // Unicode would also break after the slash, and not before the `!`.
    assert_eq!(lines("0 00/00", 30.0), ["0", "00/00"]);
    assert_eq!(lines("0000 !", 26.0), ["0000", "!"]);
    assert_eq!(lines("000-000", 30.0), ["000-", "000"]);
}

#[test]
#[ignore = "needs DejaVu Sans"]
fn arabic_letters_join_and_stay_joined_when_they_are_taken_apart() {
    let story = |words: &'static str, is_taken: bool| {
        animation! {
            let word = text { text: words, font: Font::family("DejaVu Sans"), font_size: 100, pos: canvas.center };
            if is_taken { let _letters = word.letters(); }
        }
    };
    // Unicode has the initial, medial and final forms of this letter as characters of their own.
    let joined = frame_at(&story("aببب", false), 0.0);
    assert!(difference(&joined, &frame_at(&story("a\u{fe91}\u{fe92}\u{fe90}", false), 0.0)) < 2);
    assert_eq!(TestRun::new(&story("aببب", true)).all(Kind::Part).len(), 4);
    let width =
        |is_taken| TestRun::new(&story("aببب", is_taken)).shape("word").property(prop::WIDTH);
    assert_eq!(width(true), width(false));
    assert!(
        (crate::inked_area(&joined) - crate::inked_area(&frame_at(&story("aببب", true), 0.0)))
            .abs()
            < 5.0
    );
    assert_eq!(warnings(&story("aببب", true)), [""; 0]);
}

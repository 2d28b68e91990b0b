//! `.main()` and `Flags`, in a process of their own.

use std::fs;

use serde_json::{Value, json};

use crate::{Scratch, assert_mentions, decode};

fn trace(scratch: &Scratch, flags: &str) -> Vec<Value> {
    scratch.run("game", &format!("--out trace.jsonl {flags}")).expect(0, &[]);
    decode::trace(scratch.path("trace.jsonl"))
}

#[test]
fn help_lists_every_flag_and_format() {
    let help = Scratch::new().run("game", "--help").expect(0, &[]).stdout;
    let all = "--out --sheet --at --duration --fps --scale --seed --record --input --exit --watch \
               DIR/ .png .svg .gif .apng .mp4 .webm .jsonl";
    assert_mentions(help, &Vec::from_iter(all.split_whitespace()));
}

#[test]
fn an_export_ends_with_one_line() {
    let scratch = Scratch::new();
    let outcome =
        scratch.run("game", "--out new/game.gif --scale 2 --duration 500ms").expect(0, &[]);
    let kilobytes = scratch.path("new/game.gif").metadata().unwrap().len() as f64 / 1000.0;
    assert_eq!(
        outcome.stderr,
        format!("wrote new/game.gif: 10 frames, 128×96, {kilobytes:.1} kB\n")
    );
    assert_eq!(outcome.stdout, "");
    scratch.run("game", "--out sheet.png --sheet 4").expect(0, &["4 frames"]);
    scratch.run("game", "--out late.png --at 9").expect(0, &["last frame", "1 frame,"]);
}

#[test]
fn times_take_three_spellings_and_the_rate_can_be_replaced() {
    let scratch = Scratch::new();
    let frames =
        |flags| Vec::from_iter(trace(&scratch, flags).iter().map(|line| line["frame"].clone()));
    for flags in
        ["--at 0.5s --duration 0.15", "--at 500ms --duration 150ms", "--at=.5 --duration=0.15S"]
    {
        assert_eq!(frames(flags), [10, 11, 12]);
    }
    assert_eq!(frames("--fps 2"), [0, 1, 2]);
}

#[test]
fn a_wrong_call_exits_with_2_and_writes_nothing() {
    let scratch = Scratch::new();
    for (flags, cause) in [
        ("--outt a.gif", "--out"),
        ("--out", "--out"),
        ("--out a.jpg", ".png"),
        ("--out a.gif --at soon", "1.5s"),
        ("--out a.gif --at -1s", "1.5s"),
        ("--out a.gif --at 5s", "ends at 1 s"),
        ("--out a.gif --duration 0", "longer than 0"),
        ("--out a.gif --duration inf", "not a time"),
        ("--out a.gif --fps 0", "1 to 1000"),
        ("--out a.gif --fps 1001", "1 to 1000"),
        ("--out a.gif --fps 29.97", "whole number"),
        ("--out a.gif --scale -2", "above 0"),
        ("--out a.gif --scale nan", "above 0"),
        ("--out a.gif --seed -1", "fresh"),
        ("--out a.gif --sheet 4", ".png"),
        ("--out a.png --sheet 0", "from 1"),
        ("--sheet 4", "--out"),
        ("--out a.gif --record ./a.gif", "same file"),
    ] {
        scratch.run("game", flags).expect(2, &["error: ", cause]);
    }
    assert!(scratch.names("").is_empty());
}

#[test]
fn a_failed_run_exits_with_1() {
    let scratch = Scratch::new();
    scratch.write("bad.txt", "1 tap J\n2 tap Jay\n");
    scratch.run("endless", "--out a.gif").expect(1, &["--duration"]);
    scratch.run("game", "--out a.gif --scale 300").expect(1, &["19200×14400", "16384"]);
    scratch.run("game", "--scale 1e300").expect(1, &["16384"]);
    scratch.run("game", "--out a.gif --input none.txt").expect(1, &["none.txt"]);
    scratch.run("game", "--out a.gif --input bad.txt").expect(1, &["bad.txt, line 2", "Jay"]);
    scratch.run("game", "--out a.gif --record bad.txt/game.txt").expect(1, &["bad.txt is a file"]);
    assert_eq!(scratch.names(""), ["bad.txt"]);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_error_suggests_out_and_an_earlier_recording_is_kept() {
    let scratch = Scratch::new();
    scratch.write("best.txt", "3 tap J");
    scratch.write("other.txt", "4 tap J");
    scratch.run("game", "--record best.txt").expect(1, &["display", "--out"]);
    scratch.run("game", "--record best.txt --input other.txt").expect(1, &["display"]);
    assert_eq!(scratch.read("best.txt"), "3 tap J");
}

#[test]
fn a_seed_decides_the_run_and_a_fresh_one_is_printed() {
    let scratch = Scratch::new();
    let luck = |flags: &str| trace(&scratch, flags)[0]["names"]["luck"].clone();
    assert_eq!(luck(""), luck("--seed 0"));
    assert_ne!(luck("--seed 1"), luck("--seed 2"));
    let outcome = scratch.run("game", "--out fresh.jsonl --seed fresh").expect(0, &[", seed "]);
    let seed = outcome.stderr.split_whitespace().last().unwrap();
    assert_eq!(
        trace(&scratch, &format!("--seed {seed}")),
        decode::trace(scratch.path("fresh.jsonl"))
    );
}

#[test]
fn input_plays_back_and_a_recording_replays_to_the_same_frames() {
    let scratch = Scratch::new();
    scratch.write("typed.txt", "2 tap j\n0.5s tap J\n");
    let taps = |frame: usize| trace(&scratch, "--input typed.txt")[frame]["names"]["taps"].clone();
    assert_eq!([1, 2, 9, 10].map(taps), [0, 1, 1, 2].map(|count| json!(count)));

    let first = "--out first.apng --input typed.txt --seed fresh --fps 30 --record kept/game.txt";
    scratch.run("game", first).expect(0, &[]);
    assert_mentions(
        scratch.read("kept/game.txt"),
        &["anim-input 1\nseed ", "fps 30\n2 tap J\n15 tap J\n"],
    );
    scratch.run("game", "--out second.apng --input kept/game.txt").expect(0, &[]);
    let [first, second] =
        ["first.apng", "second.apng"].map(|name| fs::read(scratch.path(name)).unwrap());
    assert!(first == second);
}

#[test]
fn a_run_that_fails_is_still_recorded() {
    let scratch = Scratch::new();
    scratch.run("faulty", "--out a.gif --seed 9 --record crash.txt").expect(1, &[]);
    assert_mentions(scratch.read("crash.txt"), &["seed 9"]);
}

#[test]
fn a_program_adds_flags_of_its_own_and_learns_the_seed() {
    let scratch = Scratch::new();
    scratch.write("seeded.txt", "seed 12");
    let run = |flags: &str| scratch.run("own_flags", &format!("--name Ada --out a.jsonl {flags}"));
    assert_eq!(run("").expect(0, &[]).stdout, "None\n");
    assert_eq!(decode::trace(scratch.path("a.jsonl"))[0]["names"]["greeted"], "Ada");
    assert_eq!(run("--input seeded.txt").stdout, "Some(12)\n");
    assert_eq!(run("--input seeded.txt --seed 5").stdout, "Some(5)\n");
    let fresh = run("--seed fresh");
    assert_eq!(
        fresh.stdout,
        format!("Some({})\n", fresh.stderr.split_whitespace().last().unwrap())
    );
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs `script` from util-linux, for a terminal"]
fn a_terminal_gets_a_progress_bar_with_an_estimate() {
    use crate::process::{Outcome, PROGRAM};
    let scratch = Scratch::new();
    let mut script = scratch.launcher("script", "endless");
    script.env("PROGRAM", PROGRAM).env("TERM", "xterm");
    script.args(["-qec", "\"$PROGRAM\" --out frames/ --duration 20", "typescript"]);
    let screen = Outcome::of(&mut script).expect(0, &[]).stdout;
    assert_mentions(screen, &["/400 frames", " left", "wrote frames/: 400 frames"]);
}

#[test]
fn a_warning_is_printed_once_whether_or_not_the_export_succeeds() {
    let source = include_str!("program.rs");
    let line = source.lines().position(|line| line.contains("all.stroke_width")).unwrap() + 1;
    let warning = format!("program.rs:{line}: `stroke_width` does nothing on a group");
    // A GIF is run twice, first to find its length.
    for (flags, code) in [("--out a.gif --duration 200ms", 0), ("--out a.png", 1)] {
        let outcome = Scratch::new().run("doubtful", flags).expect(code, &[&warning]);
        assert_eq!(outcome.stderr.matches("warning: ").count(), 1, "{}", outcome.stderr);
    }
}

//! The messages that common slips get. After a change, write them again with
//! `TRYBUILD=overwrite cargo test --test slips`, and read each one as a newcomer would.

use std::fs;

const CASES: &str = "tests/slips/cases";

#[test]
fn each_slip_gets_its_message() {
    trybuild::TestCases::new().compile_fail(format!("{CASES}/*.rs"));
}

#[test]
fn one_slip_gives_one_error_and_shows_nothing_internal() {
    let files = fs::read_dir(CASES).unwrap().map(|entry| entry.unwrap().path());
    let messages: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|extension| extension == "stderr"))
        .collect();
    assert!(messages.len() >= 30);
    for path in messages {
        let message = fs::read_to_string(&path).unwrap();
        let slips = if path.ends_with("three_slips.stderr") { 3 } else { 1 };
        assert_eq!(
            message
                .lines()
                .filter(|line| line.starts_with("error") || line.starts_with("warning"))
                .count(),
            slips,
            "{message}"
        );
        assert!(
            !["__", "src/language", "originates in"]
                .iter()
                .any(|internal| message.contains(internal)),
            "{message}"
        );
    }
}

//! The errors that common slips get. In each file of `cases`, a comment under a line marks one:
//!
//! ```text
//!         wait 250;
//!         //   ^^^ a duration needs its unit: write `250ms` or `250s`
//!         move bal for 1s;
//!         //   ^^^ E0425 ball
//! ```
//!
//! A message of ours is given whole. rustc's wording changes with each version, so one of its own is
//! given by its code, and by any words that it must show, such as the name that was meant.

mod compiler;
mod internal;

use std::fs;
use std::path::PathBuf;

use compiler::{Compiler, Diagnostic, Place};
use internal::Internal;

struct Expected {
    place: Place,
    text: String,
}

impl Expected {
    fn all_in(source: &str) -> Vec<Self> {
        let (mut all, mut marked_line) = (Vec::new(), 0);
        for (number, line) in (1..).zip(source.lines()) {
            let comment = line.trim_start().strip_prefix("//").map(str::trim_start);
            let Some(mark) = comment.filter(|comment| comment.starts_with('^')) else {
                marked_line = number;
                continue;
            };
            let (carets, text) = mark.split_once(' ').expect("a message follows the carets");
            let column = line.len() - mark.len() + 1;
            let place = Place { line: marked_line, columns: column..column + carets.len() };
            all.push(Self { place, text: text.into() });
        }
        all
    }

    fn fits(&self, found: &Diagnostic) -> bool {
        let mut words = self.text.split(' ');
        let is_rustcs = found.code.is_some() && found.code.as_deref() == words.next();
        found.place.as_ref() == Some(&self.place)
            && if is_rustcs {
                words.all(|word| found.shows(word))
            } else {
                found.message == self.text
            }
    }
}

fn cases() -> Vec<PathBuf> {
    let files = fs::read_dir("tests/slips/cases").unwrap().map(|entry| entry.unwrap().path());
    let mut cases: Vec<_> = files.collect();
    cases.sort();
    cases
}

fn faults(expected: &[Expected], found: &[Diagnostic], internal: &Internal) -> Vec<String> {
    let mut faults = Vec::new();
    if expected.is_empty() || expected.len() != found.len() {
        faults.push(format!("{} errors are marked, and it gets {}", expected.len(), found.len()));
    }
    for wanted in expected.iter().filter(|wanted| !found.iter().any(|found| wanted.fits(found))) {
        faults.push(format!("at {:?} it does not get: {}", wanted.place, wanted.text));
    }
    for word in found.iter().flat_map(|found| internal.shown_by(found)) {
        faults.push(format!("an error shows `{word}`, which is not in the manual"));
    }
    faults
}

#[test]
fn each_slip_gets_one_error_in_its_place_that_shows_nothing_internal() {
    let (compiler, internal, cases) = (Compiler::new(), Internal::new(), cases());
    assert!(cases.len() >= 50, "the cases are missing");
    let mut report = String::new();
    for case in cases {
        let expected = Expected::all_in(&fs::read_to_string(&case).unwrap());
        let found = compiler.check(&case);
        let faults = faults(&expected, &found, &internal);
        if !faults.is_empty() {
            report += &format!("\n== {}\n{}\n\n", case.display(), faults.join("\n"));
            report.extend(found.into_iter().map(|found| found.rendered));
        }
    }
    assert!(report.is_empty(), "{report}");
}

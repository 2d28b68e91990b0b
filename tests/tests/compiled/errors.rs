//! Each of the cases in `slips` gets the same errors, however its story is expanded.

use std::fs;

use crate::compiler::{Compiler, Diagnostic};
use crate::internal::Internal;

const OPENING: &str = "animation! {\n";

fn summary(errors: &[Diagnostic]) -> Vec<String> {
    let of_one = |error: &Diagnostic| {
        // rustc's wording may name a copy of a function by its number.
        format!("{:?}: {}", error.place, error.code.as_ref().unwrap_or(&error.message))
    };
    let mut all: Vec<_> = errors.iter().map(of_one).collect();
    all.sort();
    all
}

/// `change` gets the commands of a story, and must leave each on its line and in its columns.
fn assert_errors_survive(change: impl Fn(&str) -> String) {
    let (compiler, internal) = (Compiler::new(), Internal::new());
    let (folder, mut report, mut compared) = (tempfile::tempdir().unwrap(), String::new(), 0);
    for case in fs::read_dir("tests/slips/cases").unwrap().map(|entry| entry.unwrap().path()) {
        let source = fs::read_to_string(&case).unwrap();
        let Some((before, rest)) = source.split_once(OPENING) else { continue };
        let Some((story, after)) = rest.split_once("\n    }") else { continue };
        // A canvas must come first, and where `break` may stand depends on the loops around it.
        if story.contains("canvas {") || story.contains("break;") {
            continue;
        }
        let changed = folder.path().join(case.file_name().unwrap());
        let story = change(&format!("\n{story}\n"));
        fs::write(&changed, format!("{before}{}{story}    }}{after}", OPENING.trim_end())).unwrap();
        let (wanted, found) = (compiler.check(&case), compiler.check(&changed));
        let shows_internals = found.iter().any(|error| !internal.shown_by(error).is_empty());
        if summary(&wanted) != summary(&found) || shows_internals {
            report += &format!("\n== {} should get {:?}\n", case.display(), summary(&wanted));
            report.extend(found.into_iter().map(|error| error.rendered));
        }
        compared += 1;
    }
    assert!(compared >= 50, "the cases are missing");
    assert!(report.is_empty(), "{report}");
}

#[test]
fn a_long_story_gets_the_errors_of_a_short_one() {
    assert_errors_survive(|story| "{} ".repeat(72) + story);
}

#[test]
fn a_compiled_loop_gets_each_error_once() {
    assert_errors_survive(|story| format!("repeat 1 {{{story}}}"));
}

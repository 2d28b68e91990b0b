//! What no error may show, because a user cannot look it up.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::compiler::{Diagnostic, words};

const TRACES_OF_THE_EXPANSION: &[&str] =
    &["::language", "src/language", "originates in the macro `$crate"];

const PAGES_OF_THE_LANGUAGE: &[&str] = &[
    "language",
    "shapes",
    "time",
    "motion",
    "input",
    "expressions",
    "groups",
    "drawing",
    "images",
    "text",
    "plots",
    "effects",
    "bodies",
    "sound",
    "rust",
    "errors",
    "promises",
];

pub struct Internal {
    /// The types and traits of the expansion, and the public ones of the core, that the manual lacks.
    names: BTreeSet<String>,
}

impl Internal {
    pub fn new() -> Self {
        let mut names = BTreeSet::new();
        for folder in ["anim-core/src/language", "anim-core/src/program", "anim-core/src/scene"] {
            add_public_names(&Path::new("..").join(folder), &mut names);
        }
        assert!(names.contains("ConvertsTo"), "the sources have moved");
        for page in PAGES_OF_THE_LANGUAGE {
            for word in words(&fs::read_to_string(format!("../docs/{page}.md")).unwrap()) {
                names.remove(word);
            }
        }
        Self { names }
    }

    pub fn shown_by<'d>(&self, error: &'d Diagnostic) -> BTreeSet<&'d str> {
        let is_hidden = |word: &str| word.starts_with("__") && word.contains(char::is_alphabetic);
        let names = words(&error.rendered).filter(|&it| is_hidden(it) || self.names.contains(it));
        let traces = TRACES_OF_THE_EXPANSION.iter().filter(|&it| error.rendered.contains(it));
        names.chain(traces.copied()).collect()
    }
}

fn add_public_names(path: &Path, names: &mut BTreeSet<String>) {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return entries.for_each(|entry| add_public_names(&entry.unwrap().path(), names));
    }
    for line in fs::read_to_string(path).unwrap().lines() {
        if let ["pub", "struct" | "enum" | "trait", name, ..] = words(line).collect::<Vec<_>>()[..]
        {
            names.insert(name.into());
        }
    }
}

//! Checks that the manual's links lead somewhere, and that it covers the schema.

use std::fs;
use std::path::{Path, PathBuf};

macro_rules! names_in_schema {
    (
        types $types:tt
        kinds { $($(#[$kind_doc:meta])* $Kind:ident $kind:ident $(with $feature:ident)? { $($form:tt)* })* }
        properties { $(
            $(#[$doc:meta])* $Property:ident $CONSTANT:ident $property:ident: $type:ty,
            of $writers:tt $(reads $readers:tt)? { $($storage:tt)* }
        )* }
    ) => {
        const KINDS: &[&str] = &[$(stringify!($kind)),*];
        const PROPERTIES: &[&str] = &[$(stringify!($property)),*];
    };
}

anim_core::__with_schema! { [names_in_schema] }

fn pages() -> Vec<PathBuf> {
    let files = ["..", "../docs"].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let paths = files.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "md")).collect()
}

/// A page without its code blocks.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("\n```").step_by(2).collect()
}

fn links(prose: &str) -> impl Iterator<Item = &str> {
    let starts = ["](", "href=\"", "src=\""].into_iter().flat_map(|mark| prose.split(mark).skip(1));
    starts.filter_map(|rest| rest.split([')', ' ', '"']).next())
}

/// As GitHub makes it of a heading.
fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&it| it.is_alphanumeric() || "-_".contains(it)).collect()
}

/// The prose from the heading that a link names to the next. It is empty for a link to a whole file.
fn follow(page: &Path, link: &str) -> Option<String> {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.parent()?.join(file) };
    if anchor.is_empty() || !target.exists() {
        return target.exists().then(String::new);
    }
    let prose = format!("\n{}", prose(&target));
    let mut sections = prose.split("\n#").filter_map(|section| section.split_once('\n'));
    sections.find(|(heading, _)| anchor_of(heading) == anchor).map(|(_, text)| text.to_owned())
}

/// Such a picture has its own test, which may be about to write it.
fn is_drawn(file: &Path) -> bool {
    crate::DRAWN.iter().any(|name| Path::new(crate::pictures::FOLDER).join(name) == file)
}

#[test]
fn every_link_resolves() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in links(&prose(&page)).filter(|link| !link.starts_with("https://")) {
            if follow(&page, link).is_none() && !is_drawn(&page.with_file_name(link)) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_wrong_file_or_anchor_does_not() {
    let page = Path::new("../docs/shapes.md");
    for link in ["nowhere.md", "nowhere.md#kinds", "#nowhere", "time.md#kinds"] {
        assert_eq!(follow(page, link), None, "{link}");
    }
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = prose(Path::new("../README.md"));
    for page in pages().iter().filter(|page| page.starts_with("../docs")) {
        let is_linked = links(&readme).any(|link| Path::new("..").join(link) == *page);
        assert!(is_linked, "README.md should link to {}", page.display());
    }
}

#[test]
fn every_kind_has_a_picture() {
    let page = Path::new("../docs/shapes.md");
    let table = follow(page, "#kinds").unwrap();
    for kind in KINDS {
        let row = table.lines().find(|row| row.starts_with(&format!("| [`{kind}`](")));
        let link = row.and_then(|row| links(row).next());
        let section = link.and_then(|link| follow(page, link)).unwrap_or_default();
        assert!(
            section.contains("\n!["),
            "the row of `{kind}` in docs/shapes.md should lead to a section with a picture"
        );
    }
}

#[test]
fn every_property_is_in_the_reference() {
    let index = prose(Path::new("../docs/language.md"));
    let reference: String =
        links(&index).map(|page| prose(&Path::new("../docs").join(page))).collect();
    let quoted = reference.split('`').skip(1).step_by(2);
    let words: Vec<&str> =
        quoted.flat_map(|code| code.split(|it: char| !it.is_alphanumeric() && it != '_')).collect();
    let missing: Vec<_> = PROPERTIES.iter().filter(|property| !words.contains(property)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

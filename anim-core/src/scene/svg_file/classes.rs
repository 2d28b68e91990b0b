//! Illustrator writes a class for each colour. usvg tries each rule on each element, and its CSS parser takes
//! the square of a sheet's length. So a long sheet of plain classes is first moved into `style` attributes.

use std::ops::Range;

use rustc_hash::FxHashMap;
use simplecss::StyleSheet;
use usvg::roxmltree::{Document, Node};

use super::expansion::check_length;
use crate::Result;
use crate::value::Escaped;

/// Fewer rules are quick as they are.
const LEAST_RULES: usize = 50;

/// The declarations of each class, with the number of their rule, ready for an attribute.
type Classes = FxHashMap<String, Vec<(usize, String)>>;

/// The text of the same picture with no sheets. `None` if they are short, or have any other sort of rule.
pub(super) fn inlined(document: &Document) -> Result<Option<String>> {
    let sheets = Vec::from_iter(document.descendants().filter(|it| it.has_tag_name("style")));
    let Some(classes) = classes_of(&sheets) else { return Ok(None) };
    let mut edits = Vec::from_iter(sheets.iter().map(|sheet| (sheet.range(), String::new())));
    let mut added = 0;
    for (place, text) in document.descendants().filter_map(|it| styling(it, &classes)) {
        added += text.len();
        check_length(added)?;
        edits.push((place, text));
    }
    edits.sort_by_key(|(place, _)| place.start);
    let (old, root) = (document.input_text(), document.root_element().range().start);
    let (mut new, mut done) = (old[..root].to_owned(), root);
    for (place, text) in edits {
        // It is out of order if it is in an entity or in a sheet.
        let Some(before) = old.get(done..place.start) else { return Ok(None) };
        new.extend([before, &text]);
        done = place.end;
    }
    Ok(Some(new + &old[done..]))
}

fn classes_of(sheets: &[Node]) -> Option<Classes> {
    let (mut classes, mut count) = (Classes::default(), 0);
    for sheet in sheets {
        let is_css = sheet.attribute("type").is_none_or(|it| it == "text/css");
        let text = sheet.text().filter(|_| is_css && sheet.children().count() == 1)?;
        for block in text.trim_end().split_inclusive('}') {
            let times = |sign: &str| block.matches(sign).count();
            let is_whole = times("{") == 1 && times("/*") == times("*/") && times("!") == 0;
            for rule in StyleSheet::parse(is_whole.then_some(block)?).rules {
                let selector = rule.selector.to_string();
                let class = selector.strip_prefix("*[class~='")?.strip_suffix("']");
                let class = class.filter(|class| !class.contains('\''))?;
                let written =
                    rule.declarations.iter().map(|it| format!("{}:{};", it.name, it.value));
                classes.entry(class.into()).or_default().push((count, escaped(written.collect())));
                count += 1;
            }
        }
    }
    (count >= LEAST_RULES).then_some(classes)
}

/// For an attribute between either sort of quotes.
fn escaped(text: String) -> String {
    Escaped(&text).to_string().replace('\'', "&apos;")
}

/// Later rules win, and the element's own `style` wins over all.
fn styling(element: Node, classes: &Classes) -> Option<(Range<usize>, String)> {
    let class = element.attribute_node("class")?;
    let mut rules =
        Vec::from_iter(class.value().split(' ').filter_map(|it| classes.get(it)).flatten());
    rules.sort_unstable_by_key(|(number, _)| number);
    rules.dedup_by_key(|(number, _)| *number);
    let style = String::from_iter(rules.into_iter().map(|(_, text)| text.as_str()));
    let (at, text) = match element.attribute_node("style") {
        Some(own) => (own.range_value().start, style),
        None => (class.range().end, format!(" style=\"{style}\"")),
    };
    Some((at..at, text))
}

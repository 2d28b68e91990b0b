//! How large a file becomes once its references are followed. A few lines can stand for billions of
//! shapes, so that is worked out before any are made.

use rustc_hash::FxHashMap;
use simplecss::{AttributeOperator, Declaration, DeclarationTokenizer, PseudoClass, StyleSheet};
use usvg::roxmltree::{Document, Node, NodeId};

use crate::limits::{
    MAX_SVG_ATTRIBUTES, MAX_SVG_BYTES, MAX_SVG_ELEMENTS, MAX_SVG_NESTING, MAX_SVG_RULES,
};
use crate::{Error, Result};

/// Enough for a comment and some text beside each element.
pub(super) const MOST_NODES: u32 = 5 * MAX_SVG_ELEMENTS as u32;
/// The most references that roxmltree follows within one entity.
const REFERENCES_IN_AN_ENTITY: usize = 255;
/// About the fewest bytes of path data that make a corner.
const BYTES_OF_A_CORNER: usize = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Weight {
    pub elements: usize,
    pub bytes: usize,
    corners: usize,
    height: usize,
}

impl Weight {
    pub fn of_bytes(bytes: usize) -> Self {
        Self { bytes, ..Self::default() }
    }

    pub fn of_elements(elements: usize) -> Self {
        Self { elements, ..Self::default() }
    }

    pub fn add(&mut self, other: Self, times: usize) {
        let sum = |own: usize, others: usize| own.saturating_add(others.saturating_mul(times));
        *self = Self {
            elements: sum(self.elements, other.elements),
            bytes: sum(self.bytes, other.bytes),
            corners: sum(self.corners, other.corners),
            height: self.height.max(other.height),
        };
    }

    pub fn check(self) -> Result<Self> {
        if self.elements > MAX_SVG_ELEMENTS {
            return Err(too_many_elements());
        }
        check_length(self.bytes).map(|()| self)
    }
}

pub(super) fn check_length(bytes: usize) -> Result<()> {
    if bytes > MAX_SVG_BYTES {
        return Err(Error::limit(format!("it expands to more than {} MB", MAX_SVG_BYTES >> 20)));
    }
    Ok(())
}

pub(super) fn too_many_elements() -> Error {
    Error::limit(format!("it expands to more than {MAX_SVG_ELEMENTS} elements"))
}

/// The parser reserves room for one at each `=`.
pub(super) fn check_attributes(text: &str) -> Result<()> {
    if text.matches('=').count() > MAX_SVG_ATTRIBUTES {
        return Err(Error::limit(format!("it has more than {MAX_SVG_ATTRIBUTES} attributes")));
    }
    Ok(())
}

pub(super) fn too_deep() -> Error {
    Error::limit(format!(
        "its elements, or those that they refer to, are nested more than {MAX_SVG_NESTING} deep"
    ))
}

/// It takes each reference to be to the longest entity.
pub(super) fn check_entities(text: &str) -> Result<()> {
    let (mut longest, mut is_nested, mut rest) = (0, false, text);
    while let Some((_, declaration)) = rest.split_once("<!ENTITY")
        && let Some(start) = declaration.find(['"', '\''])
        && let Some((value, after)) =
            declaration[start + 1..].split_once(&declaration[start..=start])
    {
        is_nested |= value.matches('&').count() > value.matches("&#").count();
        (longest, rest) = (longest.max(value.len()), after);
    }
    let each = longest * if is_nested { REFERENCES_IN_AN_ENTITY } else { 1 };
    check_length(each.saturating_mul(text.matches('&').count()))
}

fn check_rules(count: usize) -> Result<()> {
    if count > MAX_SVG_RULES {
        return Err(Error::limit(format!(
            "its style sheets have more than {MAX_SVG_RULES} rules; save it with presentation attributes"
        )));
    }
    Ok(())
}

pub(super) fn weigh(document: &Document) -> Result<Weight> {
    let (mut scales, mut blocks) = (Scales::default(), 0);
    for element in document.descendants() {
        if let Some(id) = element.attribute("id") {
            scales.by_id.entry(id).or_default().push(element);
        }
        if element.has_tag_name("style") {
            let sheet = element.text().unwrap_or_default();
            blocks += sheet.matches('{').count();
            check_rules(blocks)?;
            scales.sheet.parse_more(sheet);
            check_rules(scales.sheet.rules.len())?;
        }
    }
    scales
        .sheet
        .rules
        .retain(|rule| rule.declarations.iter().any(|own| target(own.value).is_some()));
    scales.weigh(document.root_element(), 0)
}

#[derive(Default)]
struct Scales<'a, 'input> {
    by_id: FxHashMap<&'a str, Vec<Node<'a, 'input>>>,
    /// The rules that refer to an element.
    sheet: StyleSheet<'a>,
    /// Nothing for one that is being weighed, since usvg breaks cycles.
    known: FxHashMap<NodeId, Weight>,
}

impl<'a, 'input> Scales<'a, 'input> {
    fn weigh(&mut self, element: Node<'a, 'input>, depth: usize) -> Result<Weight> {
        let known = self.known.get(&element.id()).copied();
        if depth + known.map_or(1, |known| known.height) > MAX_SVG_NESTING {
            return Err(too_deep());
        } else if let Some(known) = known {
            return Ok(known);
        }
        self.known.insert(element.id(), Weight::default());
        let texts = element.children().filter(Node::is_text).filter_map(|text| text.text());
        let letters: usize = texts.map(str::len).sum();
        let is_text = ["text", "tspan", "textPath"].contains(&element.tag_name().name());
        let data = element.attribute("d").or(element.attribute("points")).unwrap_or_default();
        let mut weight = Weight {
            // Each letter becomes an outline.
            elements: 1 + if is_text { letters } else { 0 },
            bytes: letters + element.attributes().map(|own| own.value().len()).sum::<usize>(),
            corners: 1 + data.len() / BYTES_OF_A_CORNER,
            height: 0,
        };
        for member in element.children().filter(Node::is_element) {
            weight.add(self.weigh(member, depth + 1)?, 1);
        }
        let href = element.attributes().find(|own| own.name() == "href");
        if let Some(id) = href.and_then(|href| href.value().trim().strip_prefix('#')) {
            weight.add(self.weigh_target(id, depth)?, 1);
        }
        let own = weight;
        for Declaration { name, value, .. } in self.declarations(element) {
            let times = match name {
                "marker" | "marker-mid" => own.corners,
                "marker-start" | "marker-end" => own.elements,
                _ => 1,
            };
            if let Some(id) = target(value) {
                weight.add(self.weigh_target(id, depth)?, times);
            }
        }
        weight.height += 1;
        self.known.insert(element.id(), weight);
        weight.check()
    }

    /// Gradients are shared, and not copied.
    fn weigh_target(&mut self, id: &str, depth: usize) -> Result<Weight> {
        let all = self.by_id.get(id).map_or(&[][..], Vec::as_slice);
        // Where an id is there twice, usvg takes the first for some references and the last for others.
        let mut heaviest = Weight::default();
        for target in [all.first().copied(), all.last().copied()].into_iter().flatten() {
            if !target.tag_name().name().ends_with("Gradient") {
                let weight = self.weigh(target, depth + 1)?;
                heaviest = std::cmp::max_by_key(heaviest, weight, |own| own.elements);
            }
        }
        Ok(heaviest)
    }

    fn declarations(&self, element: Node<'a, 'input>) -> Vec<Declaration<'a>> {
        let attributes = element.attributes().filter(|own| own.name() != "style");
        let attributes = attributes.map(|own| Declaration {
            name: own.name(),
            value: own.value(),
            important: false,
        });
        let inline = DeclarationTokenizer::from(element.attribute("style").unwrap_or_default());
        let rules = self.sheet.rules.iter().filter(|rule| rule.selector.matches(&Styled(element)));
        attributes
            .chain(inline)
            .chain(rules.flat_map(|rule| rule.declarations.iter().copied()))
            .collect()
    }
}

/// The id in `url(#id)`.
fn target(value: &str) -> Option<&str> {
    let (link, _) = value.trim_start().strip_prefix("url(")?.split_once(')')?;
    link.trim_matches([' ', '"', '\'']).strip_prefix('#')
}

struct Styled<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Styled<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        matches!(class, PseudoClass::FirstChild) && self.0.prev_sibling_element().is_none()
    }
}

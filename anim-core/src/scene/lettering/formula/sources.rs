//! Which token each item of a formula came from, which RaTeX does not say.
//!
//! The formula is laid out a second time with a colour for each node that draws. That changes the
//! spacing, so only the colours of that layout are used. A plain symbol knows its place in the source.
//! Any other node is the next that a command makes when it is parsed alone.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use ratex_lexer::token::SourceLocation;
use ratex_parser::{ParseError, ParseNode};
use ratex_types::{Color, DisplayItem};

use super::tree::{Branch, branches};
use super::{PADDING, Tokens, items, parse};

/// Tells apart the nodes that different commands make.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Signature {
    kind: &'static str,
    name: String,
}

/// A node that draws.
struct Drawer {
    signature: Signature,
    /// In the padded source, or in the text of a macro.
    stated: Option<Range<usize>>,
}

#[derive(Clone)]
struct Origin {
    span: Range<usize>,
    /// The `\right)` of a `\left(`, which one node draws both of.
    closer: Option<Range<usize>>,
}

/// By the number that a node's colour stands for.
pub(super) struct Origins(Vec<Origin>);

/// Colours the nodes.
pub(super) fn mark(nodes: &mut [ParseNode], tokens: &Tokens<'_>) -> Result<Origins, ParseError> {
    let drawers = Marker::run(nodes)?;
    let definitions = tokens.definitions();
    let mut is_spoken_for = vec![false; tokens.spans.len()];
    definitions.iter().for_each(|definition| is_spoken_for[definition.clone()].fill(true));
    let token_of = |drawer: &Drawer| {
        let start = drawer.stated.as_ref()?.start.checked_sub(PADDING)?;
        tokens
            .spans
            .binary_search_by_key(&start, |span| span.start)
            .ok()
            .filter(|&at| !is_spoken_for[at])
    };
    let own_tokens: Vec<Option<usize>> = drawers.iter().map(token_of).collect();
    own_tokens.iter().flatten().for_each(|&at| is_spoken_for[at] = true);

    let source_of = |it: &Range<usize>| {
        &tokens.source[tokens.spans[it.start].start..tokens.spans[it.end - 1].end]
    };
    let preamble: String = definitions.iter().map(source_of).collect();
    let (mut makers, mut made): (HashMap<Signature, VecDeque<usize>>, _) =
        (HashMap::new(), HashMap::new());
    for at in (0..tokens.spans.len()).filter(|&at| !is_spoken_for[at]) {
        let made =
            made.entry(tokens.text(at)).or_insert_with(|| made_by(tokens.text(at), &preamble));
        made.iter()
            .for_each(|signature| makers.entry(signature.clone()).or_default().push_back(at));
    }
    let maker_of = |(drawer, own): (&Drawer, Option<usize>)| {
        own.or_else(|| makers.get_mut(&drawer.signature)?.pop_front())
    };
    let found: Vec<Option<usize>> = drawers.iter().zip(own_tokens).map(maker_of).collect();

    // `\dots` makes other nodes before a `+` than it does alone.
    let mut spare: Vec<usize> = makers.into_values().flatten().collect();
    spare.sort_unstable();
    let mut last = None;
    let origin = |(drawer, found): (&Drawer, Option<usize>)| {
        let next_spare = || spare.get(spare.partition_point(|&at| Some(at) <= last)).copied();
        let token = found.or_else(next_spare).or(last).unwrap_or(0);
        last = found.or(last);
        origin_of(drawer, token, tokens)
    };
    Ok(Origins(drawers.iter().zip(found).map(origin).collect()))
}

fn origin_of(drawer: &Drawer, token: usize, tokens: &Tokens<'_>) -> Origin {
    let is_sized = ["\\left", "\\middle"].contains(&tokens.text(token))
        || drawer.signature.kind == "delimsizing";
    let takes_a_delimiter = is_sized && tokens.text(token).to_lowercase().contains(['l', 'b']);
    let span = |first: usize| {
        let last = tokens.spans.get(first + usize::from(takes_a_delimiter));
        Some(tokens.spans.get(first)?.start..last?.end)
    };
    let closer = tokens.closer_of(token).filter(|_| drawer.signature.kind == "leftright");
    Origin { span: span(token).unwrap_or_default(), closer: closer.and_then(span) }
}

/// The nodes that a token makes which have no place in the source.
fn made_by(token: &str, preamble: &str) -> Arc<[Signature]> {
    static KNOWN: LazyLock<Mutex<HashMap<String, Arc<[Signature]>>>> =
        LazyLock::new(Mutex::default);
    let probe = || {
        let alone = match token.strip_prefix("\\begin") {
            Some(name) => {
                ["x", "{c}x", "{1}x"].map(|body| format!("{token}{body}\\end{name}")).to_vec()
            }
            None => {
                ["", "{x}", "{x}{x}", "(", "(x\\right)", "{1em}{1em}", "{red}{x}", "{red}{red}{x}"]
                    .into_iter()
                    .map(|arguments| format!("{token}{arguments}"))
                    .chain([format!("\\left({token}|\\right)"), format!("\\text{{{token}{{x}}}}")])
                    .collect()
            }
        };
        let drawers_of =
            |alone: &String| Marker::run(&mut parse(&format!("{preamble}{alone}")).ok()?).ok();
        let is_placed =
            |it: &Drawer| it.stated.as_ref().is_some_and(|it| it.start >= PADDING + preamble.len());
        let is_scaffold = |it: &Drawer| token == "\\middle" && it.signature.kind == "leftright";
        let drawers = alone.iter().find_map(drawers_of)?.into_iter();
        Some(
            drawers
                .filter(|it| !is_placed(it) && !is_scaffold(it))
                .map(|it| it.signature)
                .collect(),
        )
    };
    if token.len() == 1 && token != "'" || token.starts_with("\\end") || token == "\\right" {
        return Arc::default();
    }
    if !preamble.is_empty() {
        return probe().unwrap_or_default();
    }
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    Arc::clone(known.entry(token.to_owned()).or_insert_with(|| probe().unwrap_or_default()))
}

impl Origins {
    /// For each item, from the same formula as laid out with its nodes coloured.
    pub fn spans_of(&self, items: &[DisplayItem], colored: &[DisplayItem]) -> Vec<Range<usize>> {
        let mut last = 0..0;
        let span = |item: &DisplayItem| {
            let Color { r, g, b, .. } = items::color_of(item);
            let number =
                [r, g, b].into_iter().fold(0, |sum, it| sum * 256 + (it * 255.0).round() as usize);
            last = match number.checked_sub(1).and_then(|number| self.0.get(number)) {
                Some(Origin { span, closer: Some(closer) })
                    if span.end <= last.start && last.end <= closer.end =>
                {
                    closer.clone()
                }
                Some(origin) => origin.span.clone(),
                None => last.clone(),
            };
            last.clone()
        };
        let spans: Vec<_> = colored.iter().map(span).collect();
        if items.len() == colored.len() {
            return spans;
        }
        // The colours have changed a height, and so the number of pieces in a tall delimiter.
        let mut next = 0;
        let span = |item: &DisplayItem| {
            let mut ahead = colored.iter().skip(next).take(32);
            next += ahead
                .position(|other| items::look_alike(item, other))
                .map_or(0, |skipped| skipped + 1);
            spans.get(next.saturating_sub(1)).cloned().unwrap_or_default()
        };
        items.iter().map(span).collect()
    }
}

#[derive(Default)]
struct Marker {
    drawers: Vec<Drawer>,
    unknown_color: Option<String>,
}

impl Marker {
    fn run(nodes: &mut [ParseNode]) -> Result<Vec<Drawer>, ParseError> {
        let mut marker = Self::default();
        nodes.iter_mut().for_each(|node| marker.color(node));
        match marker.unknown_color {
            Some(name) => Err(ParseError::msg(format!("there is no colour called '{name}'"))),
            None => Ok(marker.drawers),
        }
    }

    fn color(&mut self, node: &mut ParseNode) {
        if let Some(color) = self.visit(node) {
            let (mode, loc) = (node.mode(), None);
            let body = vec![std::mem::replace(node, ParseNode::Internal { mode, loc: None })];
            *node = ParseNode::Color { mode, color, body, loc };
        }
    }

    /// Colours what is in a node, and gives the colour for the node itself.
    fn visit(&mut self, node: &mut ParseNode) -> Option<String> {
        let own = drawer(node).map(|drawer| {
            self.drawers.push(drawer);
            format!("#{:06x}", self.drawers.len())
        });
        let mut check = |name: &String| {
            self.unknown_color =
                self.unknown_color.take().or(Color::parse(name).is_none().then(|| name.clone()));
        };
        match node {
            ParseNode::Color { color, .. } => check(color),
            ParseNode::Enclose { background_color, border_color, .. } => {
                for color in background_color.iter_mut().chain(border_color) {
                    check(color);
                    *color = own.clone().unwrap_or_default();
                }
            }
            // Where its scripts go depends on what the base is, so that stays bare.
            ParseNode::SupSub { base, sup, sub, .. } => {
                let of_base = base.as_mut().and_then(|base| self.visit(base));
                let mut scripts: Vec<_> = sub.iter_mut().chain(sup).collect();
                scripts.sort_by_key(|script| match &***script {
                    ParseNode::OrdGroup { loc: Some(place), .. } => place.start,
                    _ => 0,
                });
                scripts.into_iter().for_each(|script| self.color(script));
                return of_base;
            }
            _ => {}
        }
        branches(node).into_iter().flat_map(Branch::nodes).for_each(|child| self.color(child));
        own
    }
}

fn drawer(node: &ParseNode) -> Option<Drawer> {
    use ParseNode::*;
    let (name, stated): (&str, &Option<SourceLocation>) = match node {
        Atom { text, loc, .. }
        | MathOrd { text, loc, .. }
        | TextOrd { text, loc, .. }
        | OpToken { text, loc, .. }
        | AccentToken { text, loc, .. }
        | Verb { body: text, loc, .. }
        | Accent { label: text, loc, .. } => (text, loc),
        AccentUnder { label, .. }
        | HorizBrace { label, .. }
        | Enclose { label, .. }
        | XArrow { label, .. }
        | Op { name: Some(label), .. } => (label, &None),
        GenFrac { .. } | Sqrt { .. } | DelimSizing { .. } | LeftRight { .. } | Middle { .. } => {
            ("", &None)
        }
        Overline { .. }
        | Underline { .. }
        | Rule { .. }
        | Array { .. }
        | Href { .. }
        | ProofTree { .. } => ("", &None),
        _ => return None,
    };
    let signature = Signature { kind: node.type_name(), name: name.to_owned() };
    Some(Drawer { signature, stated: stated.as_ref().map(|place| place.start..place.end) })
}

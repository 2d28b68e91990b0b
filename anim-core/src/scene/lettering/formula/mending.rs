//! Rewrites the nodes that RaTeX lays out otherwise than KaTeX does.

use ratex_parser::parse_node::{AtomFamily, Measurement};
use ratex_parser::{Mode, ParseNode};

use super::tree::{Branch, branches};

/// In ems. TeX starts a root's index this far in, and then takes twice as much back.
const INDEX_KERN: f64 = 5.0 / 18.0;
const INDEX_SCALE: f64 = 0.5;
/// What RaTeX puts before a root, besides the width of its index.
const EXTRA_KERN: f64 = 0.05;
const TAG_GAP: f64 = 1.0;

pub(super) fn mend(nodes: &mut Vec<ParseNode>) {
    nodes.iter_mut().for_each(mend_one);
    *nodes = std::mem::take(nodes).into_iter().flat_map(spread_color).collect();
}

fn mend_one(node: &mut ParseNode) {
    for branch in branches(node) {
        match branch {
            Branch::One(child) => mend_one(child),
            Branch::List(children) => mend(children),
        }
    }
    let before = match node {
        // It lifts the bar that has this name too high.
        ParseNode::Accent { label, .. } if label == "\\bar" => return *label = "\u{2c9}".into(),
        // It leaves no gap, so the tag would read as a factor.
        ParseNode::Tag { tag, .. } => return tag.insert(0, kern(TAG_GAP)),
        // A fraction is spaced as any other symbol.
        ParseNode::GenFrac { .. } => None,
        // It starts an index at a fixed place, where KaTeX ends it at one.
        ParseNode::Sqrt { index: Some(index), .. } => {
            let (mode, alignment) = (Mode::Math, "llap".into());
            let shown = ParseNode::Lap { mode, alignment, body: index.clone(), loc: None };
            let room = ParseNode::Phantom { mode, body: vec![(**index).clone()], loc: None };
            let shift = INDEX_KERN / INDEX_SCALE;
            **index = group(vec![kern(shift), shown, kern(-shift), room]);
            Some(kern(-INDEX_KERN - EXTRA_KERN))
        }
        _ => return,
    };
    let own = std::mem::replace(node, group(Vec::new()));
    *node = group(before.into_iter().chain([own]).collect());
}

fn group(body: Vec<ParseNode>) -> ParseNode {
    ParseNode::OrdGroup { mode: Mode::Math, body, semisimple: None, loc: None }
}

fn kern(ems: f64) -> ParseNode {
    let dimension = Measurement { number: ems, unit: "em".into() };
    ParseNode::Kern { mode: Mode::Math, dimension, loc: None }
}

/// RaTeX spaces all that has one colour as one plain symbol, so each symbol gets the colour for itself.
fn spread_color(node: ParseNode) -> Vec<ParseNode> {
    let ParseNode::Color { mode, color, body, .. } = node else { return vec![node] };
    let colored = |child: ParseNode| {
        use ParseNode::{Color, Cr, Kern, MClass, SpacingNode};
        if matches!(child, Kern { .. } | SpacingNode { .. } | Cr { .. }) {
            return child;
        }
        let class = class_of(&child).filter(|_| mode == Mode::Math).map(String::from);
        let colored = Color { mode, color: color.clone(), body: vec![child], loc: None };
        let Some(mclass) = class else { return colored };
        MClass { mode, mclass, body: vec![colored], is_character_box: false, loc: None }
    };
    body.into_iter().map(colored).collect()
}

/// `None` for a plain symbol.
fn class_of(node: &ParseNode) -> Option<&str> {
    use ParseNode::*;
    Some(match node {
        Atom { family: AtomFamily::Bin, .. } => "mbin",
        Atom { family: AtomFamily::Rel, .. } | XArrow { .. } => "mrel",
        Atom { family: AtomFamily::Open, .. } => "mopen",
        Atom { family: AtomFamily::Close, .. } => "mclose",
        Atom { family: AtomFamily::Punct, .. } => "mpunct",
        Atom { family: AtomFamily::Inner, .. } | LeftRight { .. } => "minner",
        Op { .. } | OpToken { .. } | OperatorName { .. } => "mop",
        MClass { mclass, .. } | DelimSizing { mclass, .. } => mclass,
        SupSub { base, .. } => class_of(base.as_ref()?)?,
        HtmlMathMl { html, .. } => html.iter().find_map(class_of)?,
        _ => return None,
    })
}

//! What is in each node of a parsed formula.

use ratex_parser::ParseNode;
use ratex_parser::parse_node::{ArrayTag, ProofBranch};

pub(super) enum Branch<'a> {
    One(&'a mut ParseNode),
    List(&'a mut Vec<ParseNode>),
}

impl<'a> Branch<'a> {
    pub fn nodes(self) -> &'a mut [ParseNode] {
        match self {
            Self::One(node) => std::slice::from_mut(node),
            Self::List(nodes) => nodes,
        }
    }
}

/// In the order of the source, but for a node's two scripts.
pub(super) fn branches(node: &mut ParseNode) -> Vec<Branch<'_>> {
    use Branch::{List, One};
    use ParseNode::*;
    match node {
        OrdGroup { body, .. }
        | OperatorName { body, .. }
        | Text { body, .. }
        | Color { body, .. }
        | Styling { body, .. }
        | Sizing { body, .. }
        | LeftRight { body, .. }
        | Phantom { body, .. }
        | MClass { body, .. }
        | Href { body, .. }
        | HBox { body, .. }
        | Pmb { body, .. }
        | Html { body, .. }
        | HtmlMathMl { html: body, .. }
        | Op { body: Some(body), .. } => vec![List(body)],
        Accent { base: body, .. }
        | AccentUnder { base: body, .. }
        | HorizBrace { base: body, .. }
        | Font { body, .. }
        | Overline { body, .. }
        | Underline { body, .. }
        | VPhantom { body, .. }
        | Smash { body, .. }
        | Enclose { body, .. }
        | Lap { body, .. }
        | RaiseBox { body, .. }
        | VCenter { body, .. }
        | CdLabel { label: body, .. }
        | CdLabelParent { fragment: body, .. } => vec![One(body)],
        GenFrac { numer, denom, .. } => vec![One(numer), One(denom)],
        SupSub { base, sub, sup, .. } => {
            [base, sub, sup].into_iter().flatten().map(|it| One(it)).collect()
        }
        Sqrt { index: first, body, .. } | XArrow { below: first, body, .. } => {
            first.iter_mut().chain([body]).map(|it| One(it)).collect()
        }
        CdArrow { label_above, label_below, .. } => {
            label_above.iter_mut().chain(label_below).map(|it| One(it)).collect()
        }
        MathChoice { display, text, script, scriptscript, .. } => {
            [display, text, script, scriptscript].map(List).into()
        }
        Tag { body, tag, .. } => vec![List(body), List(tag)],
        Array { body, tags, .. } => {
            let tags = tags.iter_mut().flatten().filter_map(|tag| match tag {
                ArrayTag::Explicit(nodes) => Some(List(nodes)),
                ArrayTag::Auto(_) => None,
            });
            body.iter_mut().flatten().map(One).chain(tags).collect()
        }
        ProofTree { tree, .. } => lists_of_proof(tree),
        _ => Vec::new(),
    }
}

fn lists_of_proof(proof: &mut ProofBranch) -> Vec<Branch<'_>> {
    let own =
        proof.left_label.iter_mut().chain(&mut proof.right_label).chain([&mut proof.conclusion]);
    proof.premises.iter_mut().flat_map(lists_of_proof).chain(own.map(Branch::List)).collect()
}

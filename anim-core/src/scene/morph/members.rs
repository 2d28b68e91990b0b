//! Which member of one group becomes which of the other.

use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::by_parts::{Element, End};
use super::likeness::Likeness;
use super::matching::Partners;
use super::{ForcedPair, Morph};
use crate::scene::{Kind, Node, NodeId};
use crate::value::{Color, ColorSpace};

/// Those that the user has paired come first, then those that look alike, then those of one kind, and
/// then the rest. Each sort pairs in order.
pub(super) fn pair_members(
    ends: &[Likeness; 2],
    members: [Vec<NodeId>; 2],
    forced: &[ForcedPair],
    color_space: Option<ColorSpace>,
) -> Vec<Element> {
    let mut partners = Partners::new(members.each_ref().map(Vec::len));
    for pair in forced {
        let [from, into] = [0, 1].map(|end| {
            let lineage: Vec<_> =
                ends[end].scene.lineage(ends[end].find(pair.serials[end])?).collect();
            members[end].iter().position(|member| lineage.contains(member))
        });
        from.zip(into).into_iter().for_each(|(from, into)| partners.join(from, into));
    }
    let nodes =
        [0, 1].map(|end| Vec::from_iter(members[end].iter().map(|&id| &ends[end].scene[id])));
    pair_in_order(&nodes, &mut partners, |node| (kind_of(node), form_of(node), colors_of(node)));
    pair_in_order(&nodes, &mut partners, |node| (kind_of(node), form_of(node)));
    pair_in_order(&nodes, &mut partners, kind_of);
    pair_in_order(&nodes, &mut partners, |_| ());

    let likeness = |end: usize, index: usize| ends[end].of_member(members[end][index]);
    // Members are above the glyphs of their parent, which are from 0 to 1.
    let z = |end: usize, index: usize| 1.0 + index as f64 / members[end].len() as f64;
    let pair = |(from, into)| {
        Element::pair(
            [likeness(0, from), likeness(1, into)],
            [z(0, from), z(1, into)],
            forced,
            color_space,
        )
    };
    let singles =
        End::BOTH.into_iter().flat_map(|end| partners.singles(end).map(move |index| (end, index)));
    let single = |(end, index): (End, usize)| Element::Single {
        still: Morph::still(likeness(end as usize, index)),
        end,
        z: z(end as usize, index),
    };
    partners.pairs().map(pair).chain(singles.map(single)).collect()
}

fn kind_of(node: &Node) -> Option<Kind> {
    node.geometry.kind()
}

/// The same for two that say the same, or else have the same outline.
fn form_of(node: &Node) -> u64 {
    match node.lettering() {
        Some(lettering) => FxBuildHasher.hash_one(lettering.text()),
        None => FxBuildHasher.hash_one(node.geometry.outline(node.anchor).map(|it| it.outline)),
    }
}

fn colors_of(node: &Node) -> [Color; 2] {
    [node.fill.color(), node.stroke.color()]
}

fn pair_in_order<K: Hash + Eq>(
    nodes: &[Vec<&Node>; 2],
    partners: &mut Partners,
    key: impl Fn(&Node) -> K,
) {
    let mut waiting: FxHashMap<K, VecDeque<usize>> = FxHashMap::default();
    for into in partners.singles(End::Into) {
        waiting.entry(key(nodes[1][into])).or_default().push_back(into);
    }
    for from in Vec::from_iter(partners.singles(End::From)) {
        let into = waiting.get_mut(&key(nodes[0][from])).and_then(VecDeque::pop_front);
        into.into_iter().for_each(|into| partners.join(from, into));
    }
}

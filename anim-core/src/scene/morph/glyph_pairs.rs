//! What becomes of each glyph in a morph by parts.

use super::by_parts::{Element, End};
use super::letters::Letters;
use super::matching::Partners;
use super::placed_glyph::{PlacedGlyph, merged};
use super::tokens::{self, Token};
use super::{ForcedPair, Morph, Style};
use crate::scene::lettering::Grammar;
use crate::value::{ColorSpace, Vec2};

pub(super) fn pair_glyphs(
    ends: &mut [Letters<'_>; 2],
    forced: &[ForcedPair],
    color_space: Option<ColorSpace>,
) -> Vec<Element> {
    let mut pairer = Pairer { elements: Vec::new(), color_space };
    for ForcedPair { serials } in forced {
        let [Some(from), Some(into)] = [0, 1].map(|end| ends[end].end.find(serials[end])) else {
            continue;
        };
        let glyphs = [(0, from), (1, into)].map(|(end, part)| {
            let scene = &ends[end].end.scene;
            ends[end].split_off(|glyph| scene.lineage(glyph.drawer).any(|id| id == part))
        });
        pairer.turn_into(&glyphs[0], &glyphs[1]);
    }
    let numbers = ends
        .each_mut()
        .map(|end| end.split_off(|it| it.typeset.letters[it.glyph.letter].is_in_margin));
    pairer.keep_numbers(&numbers);
    pairer.keep_tokens(ends);
    pairer.elements
}

struct Pairer {
    elements: Vec<Element>,
    color_space: Option<ColorSpace>,
}

impl Pairer {
    fn fade(&mut self, glyphs: &[PlacedGlyph], end: End, drift: Vec2) {
        let fade =
            |glyph: &PlacedGlyph| Element::Fade { glyph: Box::new(glyph.clone()), end, drift };
        self.elements.extend(glyphs.iter().map(fade));
    }

    fn turn_into(&mut self, from: &[PlacedGlyph], into: &[PlacedGlyph]) {
        match (from, into) {
            ([], rest) => self.fade(rest, End::Into, Vec2::ZERO),
            (rest, []) => self.fade(rest, End::From, Vec2::ZERO),
            ([from], [into]) if from.glyph.has_shape_of(&into.glyph) => {
                self.elements.push(Element::Glide(Box::new([from.clone(), into.clone()])));
            }
            ([_, _, ..], _) if from.len() == into.len() => {
                from.chunks(1)
                    .zip(into.chunks(1))
                    .for_each(|(from, into)| self.turn_into(from, into));
            }
            _ => {
                let morph =
                    Morph::between([from, into].map(merged), Style::ByOutline, self.color_space);
                self.elements.push(Element::Pair { morph, z: [from[0].node.z, into[0].node.z] });
            }
        }
    }

    /// A line's number stays with its row, whatever comes to stand beside it.
    fn keep_numbers(&mut self, numbers: &[Vec<PlacedGlyph>; 2]) {
        let line = |it: &PlacedGlyph| it.typeset.letters[it.glyph.letter].line;
        let [mut from, mut into] =
            numbers.each_ref().map(|all| all.chunk_by(move |a, b| line(a) == line(b)));
        let mut drift = Vec2::ZERO;
        loop {
            match (from.next(), into.next()) {
                (Some(from), Some(into)) => {
                    drift = into[0].origin() - from[0].origin();
                    self.turn_into(from, into);
                }
                (Some(from), None) => self.fade(from, End::From, drift),
                (None, Some(into)) => self.fade(into, End::Into, -drift),
                (None, None) => return,
            }
        }
    }

    fn keep_tokens(&mut self, ends: &[Letters<'_>; 2]) {
        let all = ends.each_ref().map(|end| end.tokens(0..end.glyphs.len()));
        let (tokens, mut partners) =
            ([&all[0][..], &all[1]], Partners::new(all.each_ref().map(Vec::len)));
        match () {
            #[cfg(feature = "code")]
            () if ends.iter().all(|end| end.is_all(Grammar::Code)) => {
                tokens::pair_code(tokens, &mut partners)
            }
            () => tokens::pair_freely(tokens, &mut partners, 1),
        }
        let is_prose = ends.iter().all(|end| end.is_all(Grammar::Prose));
        let similar = if is_prose { tokens::similar_words(tokens, &partners) } else { Vec::new() };
        for &(from, into) in &similar {
            let units = [(0, from), (1, into)].map(|(end, token)| {
                Vec::from_iter(
                    ends[end]
                        .units(tokens[end][token].glyphs.clone())
                        .into_iter()
                        .map(|unit| unit.0),
                )
            });
            let (units, mut partners) =
                ([&units[0][..], &units[1]], Partners::new(units.each_ref().map(Vec::len)));
            tokens::pair_freely(units, &mut partners, 1);
            self.keep(ends, units, &partners, &[]);
        }
        self.keep(ends, tokens, &partners, &similar);
    }

    /// `settled` are pairs of tokens that have been dealt with.
    fn keep(
        &mut self,
        ends: &[Letters<'_>; 2],
        tokens: [&[Token]; 2],
        partners: &Partners,
        settled: &[(usize, usize)],
    ) {
        let glyphs =
            |end: usize, token: usize| &ends[end].glyphs[tokens[end][token].glyphs.clone()];
        partners.pairs().for_each(|(from, into)| self.turn_into(glyphs(0, from), glyphs(1, into)));
        for end in End::BOTH {
            let (own, other) = (end as usize, 1 - end as usize);
            let settled: rustc_hash::FxHashSet<usize> =
                settled.iter().map(|&(from, into)| [from, into][own]).collect();
            let shift = ends[other].end.place.origin - ends[own].end.place.origin;
            let kept: Vec<(usize, Vec2)> = (0..tokens[own].len())
                .filter_map(|at| {
                    Some((
                        at,
                        glyphs(other, partners.of(end, at)?)[0].origin()
                            - glyphs(own, at)[0].origin(),
                    ))
                })
                .collect();
            for token in partners.singles(end).filter(|token| !settled.contains(token)) {
                let next = kept.partition_point(|&(at, _)| at < token);
                let neighbours = kept.iter().take(next + 1).skip(next.saturating_sub(1));
                let beside =
                    neighbours.filter(|&&(at, _)| tokens[own][at].line == tokens[own][token].line);
                let calmest = beside
                    .map(|&(_, drift)| drift)
                    .min_by(|a, b| (*a - shift).length().total_cmp(&(*b - shift).length()));
                self.fade(glyphs(own, token), end, calmest.unwrap_or(shift));
            }
        }
    }
}

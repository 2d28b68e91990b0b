//! The glyphs of one end of a morph by parts.

use std::ops::Range;
use std::sync::Arc;

use super::likeness::Likeness;
use super::placed_glyph::{PlacedGlyph, part_of};
use super::tokens::{self, Token};
use crate::scene::lettering::{Excerpt, Glyph, Grammar};
use crate::scene::marks::Drawn;
use crate::scene::{GroupPaints, Node, NodeId, PerPaint, Prop, owner};
use crate::value::Transform;

pub(super) struct Letters<'a> {
    pub end: &'a Likeness,
    /// In the order of their texts, and in each of its source.
    pub glyphs: Vec<PlacedGlyph>,
    /// The shapes in it that are not made of letters.
    pub others: Vec<NodeId>,
}

impl<'a> Letters<'a> {
    pub fn of(end: &'a Likeness) -> Self {
        let mut letters = Self { end, glyphs: Vec::new(), others: Vec::new() };
        let mut unvisited = vec![(end.id, 1.0, Drawn::WHOLE)];
        while let Some((id, opacity, drawn)) = unvisited.pop() {
            let (node, excerpt) = (&end.scene[id], end.scene[id].excerpt());
            if excerpt.is_none() && (!node.is_group() || node.morph.is_some()) {
                letters.others.push(id);
                continue;
            }
            // That of the whole is the morph's own.
            let opacity = if id == end.id { 1.0 } else { opacity * node.opacity.clamp(0.0, 1.0) };
            let drawn = node.drawn_within(drawn);
            excerpt.iter().for_each(|excerpt| letters.add(id, excerpt, opacity, drawn));
            unvisited
                .extend(end.shown_members(id).into_iter().rev().map(|id| (id, opacity, drawn)));
        }
        let mut texts = rustc_hash::FxHashMap::default();
        letters.glyphs.sort_by_cached_key(|it| {
            let count = texts.len();
            (
                *texts.entry(Arc::as_ptr(&it.typeset)).or_insert(count),
                it.glyph.letter,
                it.glyph.index,
            )
        });
        let count = letters.glyphs.len() as f64;
        letters
            .glyphs
            .iter_mut()
            .zip(0..)
            .for_each(|(it, rank)| it.node.z = f64::from(rank) / count);
        letters
    }

    fn add(&mut self, id: NodeId, excerpt: &Excerpt, opacity: f64, drawn: Drawn) {
        let (scene, Excerpt { piece, focus, origin }) = (&self.end.scene, excerpt);
        let (drawer, typeset) = (&scene[id], &piece.typeset);
        let to_own =
            Transform::shift(if drawer.part().is_some() { -excerpt.middle() } else { *origin });
        let place = self.end.place_of(id).after(to_own);
        let paints = GroupPaints::under(scene, drawer.parent).of(drawer);
        let is_in_own_space = drawer.part().is_some() && drawer.owns.fill;
        let to_typeset =
            Transform::shift(if is_in_own_space { excerpt.middle() } else { -*origin });
        let is_owned = |prop| owner(scene, id, prop).is_some();
        for glyph in
            piece.glyphs.iter().filter(|glyph| glyph.place.is_regular() && place.is_regular())
        {
            let fill = glyph.color.map(|color| drawer.recolored(color, paints.fill));
            let plain = Glyph { color: None, ..glyph.clone() };
            let mut node = Node::new(part_of(typeset, vec![plain.clone()], *origin).into(), 0);
            node.copy_line_style(drawer);
            node.fill = fill.as_ref().unwrap_or(paints.fill).placed(to_typeset);
            node.stroke = paints.stroke.placed(to_typeset);
            node.owns = PerPaint {
                fill: fill.is_some() || is_owned(Prop::Fill),
                stroke: is_owned(Prop::Stroke),
            };
            node.opacity = opacity
                * piece.opacity_of(glyph, *focus)
                * piece.progress_of(glyph, drawn).share().max(0.0);
            self.glyphs.push(PlacedGlyph {
                typeset: Arc::clone(typeset),
                glyph: plain,
                place,
                node,
                drawer: id,
            });
        }
    }

    /// One token for each letter or ligature among these glyphs, and whether it goes on the one before.
    pub fn units(&self, glyphs: Range<usize>) -> Vec<(Token, bool)> {
        let (mut units, mut line): (Vec<(Token, bool)>, _) = (Vec::new(), 0);
        for index in glyphs.clone() {
            let own @ PlacedGlyph { typeset, glyph, .. } = &self.glyphs[index];
            let letter = &typeset.letters[glyph.letter];
            let last = self.glyphs[glyphs.start..index]
                .last()
                .filter(|last| Arc::ptr_eq(&last.typeset, typeset));
            let last_letter = last.map(|last| last.glyph.letter);
            if let Some((unit, _)) = units.last_mut().filter(|_| last_letter == Some(glyph.letter))
            {
                unit.glyphs.end = index + 1;
                continue;
            }
            let is_same_line =
                last_letter.is_some_and(|last| typeset.letters[last].line == letter.line);
            line += usize::from(!is_same_line);
            let key = tokens::key_of(typeset, glyph.letter);
            let goes_on = is_same_line
                && !letter.starts_word
                && last_letter.is_some_and(|last| {
                    typeset.letters[typeset.cluster_of(last).end - 1].source.end
                        == letter.source.start
                })
                && last_letter.is_some_and(|last| {
                    tokens::are_one_token(typeset.grammar, [tokens::key_of(typeset, last), key])
                });
            let (offset, size) =
                (own.origin() - self.end.bounds().center(), glyph.place.scale() / typeset.em);
            units.push((
                Token { key: key.into(), glyphs: index..index + 1, line, offset, size },
                goes_on,
            ));
        }
        units
    }

    pub fn tokens(&self, glyphs: Range<usize>) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::new();
        for (unit, goes_on) in self.units(glyphs) {
            match tokens.last_mut().filter(|_| goes_on) {
                Some(token) => token.absorb(&unit),
                None => tokens.push(unit),
            }
        }
        tokens
    }

    /// Takes out the glyphs that pass a test.
    pub fn split_off(&mut self, mut test: impl FnMut(&PlacedGlyph) -> bool) -> Vec<PlacedGlyph> {
        self.glyphs.extract_if(.., |glyph| test(glyph)).collect()
    }

    pub fn is_all(&self, grammar: Grammar) -> bool {
        self.glyphs.iter().all(|glyph| glyph.typeset.grammar == grammar)
    }
}

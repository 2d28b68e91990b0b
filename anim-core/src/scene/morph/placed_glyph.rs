use std::sync::Arc;

use super::likeness::Likeness;
use crate::scene::lettering::{Excerpt, Glyph, Piece, Typeset};
use crate::scene::{Node, NodeId, Part, PerPaint, Prop};
use crate::value::math::lerp;
use crate::value::{ColorSpace, Matrix, Transform, Vec2};

/// One glyph as it shows.
#[derive(Clone, Debug)]
pub(super) struct PlacedGlyph {
    pub typeset: Arc<Typeset>,
    pub glyph: Glyph,
    /// From the space of its typeset to that of the morph.
    pub place: Transform,
    /// A part that is just this glyph. Its gradients are in the space of the typeset.
    pub node: Node,
    /// The shape of the likeness that drew it.
    pub drawer: NodeId,
}

impl PlacedGlyph {
    pub fn origin(&self) -> Vec2 {
        self.place.point(self.glyph.place.origin)
    }

    pub fn placed(&self, place: Transform) -> Node {
        placed(self.node.clone(), place)
    }

    pub fn toward(&self, goal: &Self, t: f64, color_space: Option<ColorSpace>) -> Node {
        let to_goal =
            goal.glyph.place.after(self.glyph.place.inverse().unwrap_or(Transform::IDENTITY));
        let (from, into) = (self.place, goal.place.after(to_goal));
        // Straight lines keep the glyphs of a word in step with each other.
        let place = Transform {
            x_axis: lerp(from.x_axis, into.x_axis, t),
            y_axis: lerp(from.y_axis, into.y_axis, t),
            origin: lerp(from.origin, into.origin, t),
        };
        let (own, other, back) =
            (&self.node, &goal.node, to_goal.inverse().unwrap_or(Transform::IDENTITY));
        let width =
            lerp(own.stroke_width * from.scale(), other.stroke_width * goal.place.scale(), t);
        let node = Node {
            fill: own.fill.mix(&other.fill.placed(back), t, color_space),
            stroke: own.stroke.mix(&other.stroke.placed(back), t, color_space),
            stroke_width: width / place.scale().max(f64::MIN_POSITIVE),
            opacity: lerp(own.opacity, other.opacity, t.clamp(0.0, 1.0)),
            z: lerp(own.z, other.z, t),
            owns: PerPaint {
                fill: own.owns.fill | other.owns.fill,
                stroke: own.owns.stroke | other.owns.stroke,
            },
            ..own.clone()
        };
        placed(node, place)
    }
}

/// `place` takes the space of the part's typeset to that of its parent.
fn placed(mut part: Node, place: Transform) -> Node {
    let middle = part.excerpt().map_or(Vec2::ZERO, |excerpt| excerpt.middle());
    let to_own = Transform::shift(-middle);
    (part.fill, part.stroke) = (part.fill.placed(to_own), part.stroke.placed(to_own));
    part.pos = place.point(middle);
    part.sparse.set(Prop::Matrix, Matrix::of(place).into());
    part
}

pub(super) fn part_of(typeset: &Arc<Typeset>, glyphs: Vec<Glyph>, origin: Vec2) -> Part {
    let piece = Arc::new(Piece::of_glyphs(typeset, glyphs));
    Part { whole: None, excerpt: Some(Excerpt { piece, focus: None, origin }) }
}

/// As one shape, in the style of the first.
pub(super) fn merged(glyphs: &[PlacedGlyph]) -> Likeness {
    let first = &glyphs[0];
    let back = first.place.inverse().unwrap_or(Transform::IDENTITY);
    let beside_first = |it: &PlacedGlyph| Glyph {
        place: back.after(it.place).after(it.glyph.place),
        ..it.glyph.clone()
    };
    let origin = first.node.excerpt().map_or(Vec2::ZERO, |excerpt| excerpt.origin);
    let part = part_of(&first.typeset, glyphs.iter().map(beside_first).collect(), origin);
    Likeness::of_node(&placed(Node { geometry: part.into(), ..first.node.clone() }, first.place))
}

//! Outlines as values, and their algebra.

use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

use kurbo::{BezPath, ParamCurve, PathSeg};

use super::kinds::PlacedFigure;
use super::overlay::{Loop, OverlayRule, Winding, overlay, simplified};
use super::sampling::{self, Sampler};
use super::{
    Curve, Figure, FillRule, Flattening, Node, NodeId, OutlineBlend, Polyline, SceneView,
    arc_length, from_point, path_through, transformed,
};
use crate::value::{Lerp, Transform, Vec2};

/// How far the result of an operation may stray from a curve, as a share of its size.
const FLATNESS: f64 = 1e-5;
/// The same for the Bézier curves that stand for a shape's arcs.
const ARC_ERROR: f64 = 1e-7;
/// The library panics on coordinates that are not finite, or nearly so.
const FARTHEST: f64 = 1e30;

/// The pixels between the first points that a warp is tried at.
const WARP_STEP: f64 = 4.0;

/// The edge of a shape, as a value. `s.outline` and `s.placed_outline()` give one, and
/// `path { outline: … }` draws one.
///
/// Its inside is what the non-zero rule fills, with any open part taken as closed. The four
/// operations give polygons that stray from a curve by a hundred thousandth of its size.
///
/// ```
/// use anim_core::prelude::*;
/// let square = |x: f64| {
///     Outline::polygon([(x, 0.0), (x + 2.0, 0.0), (x + 2.0, 2.0), (x, 2.0)].map(Vec2::from).into())
/// };
/// assert_eq!(square(0.0).union(square(1.0)).area(), 6.0);
/// ```
#[derive(Clone, PartialEq)]
pub struct Outline(Arc<Curve>);

impl Outline {
    /// The closed outline through these corners.
    pub fn polygon(corners: Vec<Vec2>) -> Self {
        Self::of_path(path_through(&corners, true))
    }

    /// What is inside either.
    #[must_use]
    pub fn union(&self, other: impl Borrow<Self>) -> Self {
        self.combined(other.borrow(), OverlayRule::Union)
    }

    /// What is inside both.
    #[must_use]
    pub fn intersection(&self, other: impl Borrow<Self>) -> Self {
        self.combined(other.borrow(), OverlayRule::Intersect)
    }

    /// What is inside this one and not the other.
    #[must_use]
    pub fn difference(&self, other: impl Borrow<Self>) -> Self {
        self.combined(other.borrow(), OverlayRule::Difference)
    }

    /// What is inside just one of them.
    #[must_use]
    pub fn xor(&self, other: impl Borrow<Self>) -> Self {
        self.combined(other.borrow(), OverlayRule::Xor)
    }

    /// The area of its inside, in square pixels.
    pub fn area(&self) -> f64 {
        let twice = |corners: &Loop| -> f64 {
            let arms = corners.iter().map(|&at| to_vector(at) - to_vector(corners[0]));
            arms.clone().zip(arms.skip(1)).map(|(from, to)| from.cross(to)).sum()
        };
        simplified(&self.loops(), Winding::NonZero).iter().map(twice).sum::<f64>().abs() / 2.0
    }

    /// Whether it has no points, as the intersection of two that are apart has none.
    pub fn is_empty(&self) -> bool {
        self.0.bounds().is_none()
    }

    /// Whether a point is inside it or on it.
    pub fn contains(&self, point: Vec2) -> bool {
        self.figure().covers(point, Some(FillRule::NonZero), 0.0)
    }

    /// The point at a share of its length, from 0 to 1. One with no points gives the origin.
    pub fn point_at(&self, share: f64) -> Vec2 {
        self.0.point_at(share).unwrap_or_default()
    }

    /// With every point of it moved by a function. Straight sides bend as they need to.
    #[must_use]
    pub fn warped(&self, function: impl Fn(Vec2) -> Vec2) -> Self {
        let warp = |segment: PathSeg| {
            let function = &|t| function(from_point(segment.eval(t)));
            let steps = (arc_length(segment) / WARP_STEP).ceil().clamp(1.0, 1000.0) as usize;
            sampling::runs(&Sampler { function, steps, window: None }.samples())
        };
        Self::of_path(sampling::path_of(sampling::joined(self.0.path().segments().flat_map(warp))))
    }

    pub(super) fn of_path(path: BezPath) -> Self {
        Self(Arc::new(Curve::new(path)))
    }

    fn of_loops(loops: Vec<Loop>) -> Self {
        let closed =
            |corners: Loop| path_through(&Vec::from_iter(corners.into_iter().map(to_vector)), true);
        Self::of_path(loops.into_iter().flat_map(closed).collect())
    }

    pub(super) fn curve(&self) -> &Arc<Curve> {
        &self.0
    }

    pub(super) fn lines(&self) -> Vec<Polyline> {
        self.figure().flatten(Flattening::within(self.figure().extent() * FLATNESS))
    }

    fn figure(&self) -> Figure {
        Figure::Curve(Arc::clone(&self.0))
    }

    fn placed(self, place: Transform) -> Self {
        if place == Transform::IDENTITY {
            return self;
        }
        Self::of_path(transformed(self.0.path().clone(), place))
    }

    fn loops(&self) -> Vec<Loop> {
        let is_tame = |at: &Vec2| at.x.abs() < FARTHEST && at.y.abs() < FARTHEST;
        let lines = self.lines().into_iter().map(|line| line.points);
        let areas = lines.filter(|points| points.len() > 2 && points.iter().all(is_tame));
        areas.map(|points| points.iter().map(|at| [at.x, at.y]).collect()).collect()
    }

    fn combined(&self, other: &Self, rule: OverlayRule) -> Self {
        Self::of_loops(overlay(&self.loops(), &other.loops(), rule, Winding::NonZero))
    }
}

fn to_vector([x, y]: [f64; 2]) -> Vec2 {
    Vec2::new(x, y)
}

impl Default for Outline {
    /// One with no points.
    fn default() -> Self {
        Self::of_path(BezPath::new())
    }
}

impl Lerp for Outline {
    /// As a `morph` goes.
    fn lerp(&self, to: &Self, t: f64) -> Self {
        OutlineBlend::new(self.clone(), to.clone()).at(t)
    }
}

impl fmt::Debug for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Outline({} segments)", self.0.path().segments().count())
    }
}

/// In the shape's own space.
pub(super) fn outline_of(view: &impl SceneView, id: NodeId) -> Outline {
    if !view.node(id).is_group() {
        return own_outline(view.node(id));
    }
    let (mut unvisited, mut loops) = (vec![(id, Transform::IDENTITY)], Vec::new());
    while let Some((id, place)) = unvisited.pop() {
        if view.node(id).is_group() {
            let members = view.scene().members(Some(id)).iter();
            unvisited.extend(members.map(|id| (id, place.after(view.node(id).transform()))));
        } else {
            // Each is made to run one way first, or two that overlap might cancel.
            let own = own_outline(view.node(id)).placed(place).loops();
            loops.extend(simplified(&own, Winding::NonZero));
        }
    }
    Outline::of_loops(simplified(&loops, Winding::NonZero))
}

/// In the world.
pub(crate) fn placed_outline_of(view: &impl SceneView, id: NodeId) -> Outline {
    outline_of(view, id).placed(view.to_world(id))
}

fn own_outline(node: &Node) -> Outline {
    let Some(PlacedFigure { outline, origin }) = node.geometry.outline(node.anchor) else {
        return Outline::default();
    };
    let outline = match outline {
        Figure::Curve(curve) => Outline(curve),
        figure => Outline::of_path(figure.path(figure.extent() * ARC_ERROR).into_owned()),
    };
    let outline = outline.placed(Transform::shift(origin));
    match node.fill_rule() {
        FillRule::NonZero => outline,
        FillRule::EvenOdd => Outline::of_loops(simplified(&outline.loops(), Winding::EvenOdd)),
    }
}

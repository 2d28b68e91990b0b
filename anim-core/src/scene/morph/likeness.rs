use super::track::Track;
use crate::scene::inheritance::givers;
use crate::scene::kinds::{Morphing, PlacedOutline};
use crate::scene::marks::Heads;
use crate::scene::{Flattening, GroupPaints, Kind, Line, Node, NodeId, Scene, SceneView};
use crate::value::colors::TRANSPARENT;
use crate::value::{Bounds, Gradient, GradientShape, Paint, Transform};

/// How far a morph's polygons may stray from the curves, in pixels at scale 1.
const TOLERANCE: f64 = 0.02;

/// A copy of a shape and its members, which outlives changes to them. Paints that they do not own
/// are those of the time of the copy, until a group around the morph gives others.
#[derive(Clone, Debug)]
pub(super) struct Likeness {
    /// The shape is at the origin, upright and at scale 1.
    pub scene: Scene,
    id: NodeId,
    pub place: Transform,
    bounds: Bounds,
}

/// How a shape is painted, with its place applied.
pub(super) struct Style {
    pub fill: Paint,
    pub stroke: Paint,
    /// `None` with no stroke.
    pub width: Option<f64>,
    pub opacity: f64,
}

impl Likeness {
    /// The shape as it shows now, in its parent's space.
    pub fn of(scene: &Scene, id: NodeId) -> Self {
        let node = &scene[id];
        match node
            .morph
            .as_ref()
            .map(|morph| (morph, morph.blend(GroupPaints::under(scene, node.parent))))
        {
            None => Self::copy(scene, node, Some(id)),
            Some((_, Some(blend))) => Self::copy(scene, &blend, None),
            Some((morph, None)) => morph.plan.ends[usize::from(morph.progress > 0.5)].clone(),
        }
    }

    /// `original` is the shape of the source that has the root's members.
    fn copy(source: &Scene, root: &Node, original: Option<NodeId>) -> Self {
        let mut scene = Scene::new(1, 1, TRANSPARENT);
        let given = GroupPaints::under(source, root.parent);
        let mut waiting = std::collections::VecDeque::from([(root, original, None, given)]);
        let mut first = None;
        while let Some((node, original, parent, given)) = waiting.pop_front() {
            let id = scene.create(Kind::Group);
            let painted = given.applied_to(node).into_owned();
            let mut copy = Node { parent, place: None, on_canvas: false, morph: None, ..painted };
            (copy.handle, copy.has_members) = (Default::default(), false);
            let members = original.into_iter().flat_map(|id| source.members(Some(id)).iter());
            waiting.extend(
                members
                    .map(|member| (&source[member], Some(member), Some(id), given.through(node))),
            );
            scene[id] = copy;
            // Past the limit on shapes it is still listed, and the source had no more than this.
            let _ = scene.attach(id);
            first.get_or_insert(id);
        }
        let id = first.unwrap_or(NodeId::CAMERA);
        let (node, bounds) = (&mut scene[id], Bounds::default());
        (node.pos, node.rotation, node.scale) = (Default::default(), 0.0, 1.0);
        (node.visible, node.fixed) = (true, false);
        Self { scene, id, place: root.transform(), bounds }
    }

    /// Moved from beside `id` to beside `host`, so that it looks the same there.
    pub fn beside(mut self, scene: &Scene, id: NodeId, host: NodeId) -> Self {
        if (scene[id].parent, scene[id].fixed) != (scene[host].parent, scene[host].fixed) {
            let to_host = scene.parent_to_world(host).inverse().unwrap_or(Transform::IDENTITY);
            self.place = to_host.after(scene.parent_to_world(id)).after(self.place);
            let faded = |id| -> f64 {
                scene
                    .lineage(id)
                    .skip(1)
                    .map(|group| scene[group].opacity.clamp(0.0, 1.0))
                    .product()
            };
            let opacity = &mut self.scene[self.id].opacity;
            *opacity = (opacity.clamp(0.0, 1.0) * faded(id) / faded(host)).min(1.0);
        }
        let [own, hosts] = [id, host].map(|id| givers(scene, scene[id].parent));
        for member in self.scene.family(self.id) {
            let owns = &mut self.scene[member].owns;
            owns.fill |= own.fill != hosts.fill;
            owns.stroke |= own.stroke != hosts.stroke;
        }
        let corners = self.scene.bounds(self.id).corners();
        self.bounds =
            Bounds::of_points(corners.map(|corner| self.place.point(corner))).unwrap_or_default();
        self
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether its outline, filled and stroked, with its heads and these dashes, is all that it shows.
    pub fn is_plain_with(&self, dashes: &[f64]) -> bool {
        self.scene[self.id].draw >= 1.0
            && !self.scene[self.id].has_members
            && (self.dashes() == dashes || self.stroke_width().is_none())
    }

    /// With its place applied.
    pub fn dashes(&self) -> Vec<f64> {
        self.scene[self.id].dash().iter().map(|length| length * self.place.scale()).collect()
    }

    pub fn has_heads(&self) -> bool {
        self.heads() != Heads::NONE
    }

    /// As it was when it was copied.
    fn stroke_width(&self) -> Option<f64> {
        self.style(GroupPaints::default()).width
    }

    pub fn style(&self, given: GroupPaints) -> Style {
        let node = &self.scene[self.id];
        let (nothing, paints) = (Paint::from(TRANSPARENT), given.of(node));
        let (fill, stroke) = match node.geometry.morphing() {
            Morphing::Line => (&nothing, Line::paint_of(paints)),
            Morphing::Figure | Morphing::Fade => (paints.fill, paints.stroke),
        };
        let width =
            (!stroke.is_invisible()).then(|| node.stroke_width.max(0.0) * self.place.scale());
        let opacity = node.opacity.clamp(0.0, 1.0);
        Style { fill: self.placed(fill), stroke: self.placed(stroke), width, opacity }
    }

    fn placed(&self, paint: &Paint) -> Paint {
        let Paint::Gradient(gradient) = paint else { return paint.clone() };
        let (place, colors) = (self.place, gradient.colors().to_vec());
        Paint::from(match gradient.shape() {
            GradientShape::Linear { from, to } => {
                Gradient::linear(place.point(from), place.point(to), colors)
            }
            GradientShape::Radial { center, radius } => {
                Gradient::radial(place.point(center), radius * place.scale(), colors)
            }
        })
    }

    /// Its outline with its place applied. An image, a grid or a group has none to blend.
    pub fn tracks(&self) -> Vec<Track> {
        let node = &self.scene[self.id];
        let blended = node
            .geometry
            .outline(node.anchor)
            .filter(|_| node.geometry.morphing() != Morphing::Fade);
        let Some(PlacedOutline { outline, origin }) = blended else { return Vec::new() };
        let extent = outline.extent();
        let tolerance = (TOLERANCE / self.place.scale()).min(extent * 1e-4).max(extent * 1e-6);
        let mut lines = outline.flatten(Flattening::within(tolerance));
        let only_filled = self.stroke_width().is_none();
        for line in &mut lines {
            line.points.iter_mut().for_each(|point| *point = self.place.point(*point + origin));
            line.closed |= only_filled;
        }
        lines.retain(|line| line.points.len() > 1 && line.points.iter().all(|at| at.is_finite()));
        let (Heads { start, end }, count) = (self.heads(), lines.len());
        let track = |(index, line)| {
            let start = if index == 0 { start } else { 0.0 };
            Track::new(line, Heads { start, end: if index + 1 == count { end } else { 0.0 } })
        };
        lines.into_iter().enumerate().map(track).collect()
    }

    fn heads(&self) -> Heads {
        let node = &self.scene[self.id];
        match self.stroke_width() {
            Some(width) if width > 0.0 => {
                node.geometry.heads(node.stroke_width).scaled(self.place.scale())
            }
            _ => Heads::NONE,
        }
    }
}

//! What a scene paints, from back to front, in vectors.
//!
//! Order, groups and their paints, the camera and morphs are settled here, so every [`Painter`] shows the same picture.
//! The walk keeps its own stack, as groups nest deeply.

use crate::scene::marks::Setting;
pub(crate) use crate::scene::marks::{Brush, Painter, Pen};
use crate::scene::{GroupPaints, Morph, Node, NodeId, Scene, SceneView};
use crate::value::{Transform, Vec2};

/// Tells a painter all that a scene shows above its background, `scale` times as large.
pub(crate) fn describe(scene: &Scene, scale: f64, painter: &mut impl Painter) {
    let screen = Transform::new(Vec2::ZERO, 0.0, scale);
    let (viewed, paints) = (screen.after(scene.view()), GroupPaints::default());
    let top = Inherited { viewed, pinned: screen, draw: 1.0, paints };
    let mut levels = vec![Level::new(scene, None, top, 1.0)];
    while let Some(level) = levels.last_mut() {
        if !std::mem::replace(&mut level.begun, true) {
            level.begin(painter);
        }
        let (scene, inherited) = (level.scene, level.inherited);
        let Some(id) = level.paint_plain_members(painter) else {
            if level.opacity < 1.0 {
                painter.end_layer();
            }
            levels.pop();
            continue;
        };
        let node = &scene[id];
        if let Some(morph) = &node.morph {
            paint_blend(morph, inherited.through(node.fixed, Transform::IDENTITY, 1.0), painter);
            levels.extend(morph.cameos().rev().filter(|cameo| cameo.opacity > 0.0).map(|cameo| {
                let inherited = inherited.through(node.fixed, cameo.place, 1.0);
                Level::new(cameo.scene, None, inherited, cameo.opacity)
            }));
        } else if node.opacity > 0.0 {
            let parent = Some((node, Setting { opacity: 1.0, ..inherited.setting(node) }));
            let mut inherited = inherited.through(node.fixed, node.transform(), node.draw);
            inherited.paints = inherited.paints.through(node);
            levels.push(Level { parent, ..Level::new(scene, Some(id), inherited, node.opacity) });
        }
    }
}

fn paint_blend(morph: &Morph, inherited: Inherited, painter: &mut impl Painter) {
    let Some(blend) = morph.blend(inherited.paints).filter(|blend| blend.opacity > 0.0) else {
        return;
    };
    let opacity = blend.opacity;
    if opacity < 1.0 {
        painter.begin_layer(opacity);
    }
    morph.parts_of(blend).iter().for_each(|part| inherited.paint(part, painter));
    if opacity < 1.0 {
        painter.end_layer();
    }
}

#[derive(Clone, Copy)]
struct Inherited<'a> {
    /// From the group's space to the output, for a member that is not `fixed`.
    viewed: Transform,
    /// The same for one that is.
    pinned: Transform,
    draw: f64,
    paints: GroupPaints<'a>,
}

impl<'a> Inherited<'a> {
    #[inline]
    fn base(&self, fixed: bool) -> Transform {
        if fixed { self.pinned } else { self.viewed }
    }

    fn through(&self, fixed: bool, transform: Transform, draw: f64) -> Self {
        Self {
            viewed: self.base(fixed).after(transform),
            pinned: self.pinned.after(transform),
            draw: self.draw * draw.clamp(0.0, 1.0),
            paints: self.paints,
        }
    }

    #[inline(always)]
    fn setting(&self, node: &'a Node) -> Setting<'a> {
        Setting {
            space: self.base(node.fixed).after(node.transform()),
            opacity: node.opacity.min(1.0),
            draw: self.draw * node.draw.min(1.0),
            paints: self.paints.of(node),
        }
    }

    #[inline(always)]
    fn paint(&self, node: &'a Node, painter: &mut impl Painter) {
        node.geometry.paint(node, self.setting(node), painter);
    }
}

/// A parent whose members are being painted.
struct Level<'a> {
    scene: &'a Scene,
    /// It is painted under them, and fades with them as one picture.
    parent: Option<(&'a Node, Setting<'a>)>,
    members: std::vec::IntoIter<NodeId>,
    inherited: Inherited<'a>,
    opacity: f64,
    begun: bool,
}

impl<'a> Level<'a> {
    fn new(
        scene: &'a Scene,
        group: Option<NodeId>,
        inherited: Inherited<'a>,
        opacity: f64,
    ) -> Self {
        let members = scene.back_to_front(group);
        Self { scene, parent: None, members: members.into_iter(), inherited, opacity, begun: false }
    }

    fn begin(&self, painter: &mut impl Painter) {
        if self.opacity < 1.0 {
            painter.begin_layer(self.opacity);
        }
        if let Some((node, setting)) = self.parent {
            node.geometry.paint(node, setting, painter);
        }
    }

    /// Stops at a member that is made of others, a parent or a morph, and gives it.
    fn paint_plain_members(&mut self, painter: &mut impl Painter) -> Option<NodeId> {
        for id in &mut self.members {
            let node = &self.scene[id];
            if node.visible && (node.is_group() || node.has_members || node.morph.is_some()) {
                return Some(id);
            } else if node.visible {
                self.inherited.paint(node, painter);
            }
        }
        None
    }
}

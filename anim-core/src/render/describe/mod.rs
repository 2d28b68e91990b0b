//! What a scene paints, from back to front, in vectors.
//!
//! Order, groups and their paints, the camera, morphs, effects and views are settled here, so every
//! [`Painter`] shows the same picture. The walk keeps its own stack of jobs, as groups nest deeply.

mod pass;
mod subject;

use std::rc::Rc;

use pass::{Inherited, Pass};
use subject::Subject;

use crate::scene::marks::Setting;
pub(crate) use crate::scene::marks::{Brush, Filter, Layer, Masking, Painter, Pen, Placement};
use crate::scene::{Figure, FillRule, Node, NodeId, Scene, SceneView};
use crate::value::{Color, Paint, Transform};

/// Tells a painter all that a scene shows above its background, `scale` times as large.
pub(crate) fn describe(scene: &Scene, scale: f64, painter: &mut impl Painter) {
    let mut jobs = vec![Job::whole(Pass::first(scene, scale))];
    while let Some(job) = jobs.pop() {
        let first_new = jobs.len();
        match job {
            Job::Members(mut members) => {
                if let Some(subject) = members.paint_plain(painter) {
                    jobs.extend([Job::Shape(subject), Job::Members(members)]);
                }
            }
            Job::Shape(subject) => subject.plan(&mut jobs),
            Job::Content(subject) => subject.paint(painter, &mut jobs),
            Job::Own(node, setting) => paint(node, setting, painter),
            Job::Silhouette(node, setting) => {
                node.geometry.paint_silhouette(node, setting, painter)
            }
            Job::Backdrop(node, setting, color) => paint_backdrop(node, setting, color, painter),
            Job::Begin(layer) => painter.begin_layer(layer),
            Job::EndMask => painter.end_mask(),
            Job::End => painter.end_layer(),
        }
        jobs[first_new..].reverse();
    }
}

/// Each adds the jobs that it leads to in the order that they are to be done.
enum Job<'a> {
    Members(Members<'a>),
    /// A shape and all that is in it, with its opacity and its effects.
    Shape(Subject<'a>),
    /// The same without those.
    Content(Subject<'a>),
    Own(&'a Node, Setting<'a>),
    Silhouette(&'a Node, Setting<'a>),
    /// What is behind the world in a view, with the colour for one that has no `fill`.
    Backdrop(&'a Node, Setting<'a>, Color),
    Begin(Layer),
    EndMask,
    End,
}

impl<'a> Job<'a> {
    fn whole(pass: Rc<Pass<'a>>) -> Self {
        let top = pass.top;
        Self::members(pass, None, top)
    }

    fn members(pass: Rc<Pass<'a>>, parent: Option<NodeId>, inherited: Inherited<'a>) -> Self {
        let remaining = pass.scene.back_to_front(parent).into_iter();
        Self::Members(Members { pass, remaining, inherited })
    }
}

struct Members<'a> {
    pass: Rc<Pass<'a>>,
    remaining: std::vec::IntoIter<NodeId>,
    inherited: Inherited<'a>,
}

impl<'a> Members<'a> {
    /// Stops at a member that takes more than its own marks, and gives it.
    fn paint_plain(&mut self, painter: &mut impl Painter) -> Option<Subject<'a>> {
        let (Pass { scene, is_in_a_view, is_clip, .. }, inherited) = (&*self.pass, &self.inherited);
        for id in &mut self.remaining {
            let node = &scene[id];
            if !node.visible || *is_in_a_view && node.fixed {
                continue;
            }
            let is_made_of_others =
                node.has_members || node.morph.is_some() || node.viewport().is_some();
            if is_made_of_others || node.may_have_effects() || *is_clip {
                return Some(Subject::new(Rc::clone(&self.pass), id, *inherited));
            }
            if inherited.snaps {
                paint(node, inherited.plain_setting(node), painter);
            } else {
                // Inlined with this constant, the path of most shapes has no code for snapping.
                let setting = Setting { snaps: false, ..inherited.plain_setting(node) };
                node.geometry.paint(node, setting, painter);
            }
        }
        None
    }
}

#[inline(never)]
fn paint(node: &Node, setting: Setting, painter: &mut impl Painter) {
    node.geometry.paint(node, setting, painter);
}

/// It reaches past the view's edge, which only the clip is to smooth.
fn paint_backdrop(node: &Node, setting: Setting, color: Color, painter: &mut impl Painter) {
    let (own, background) = (node.own_box().unwrap_or_default(), Paint::from(color));
    let paint = if setting.paints.fill.is_invisible() { &background } else { setting.paints.fill };
    let (space, place) = (setting.space, setting.space.after(Transform::shift(own.center())));
    if !paint.is_invisible() && place.origin.is_finite() {
        let brush = Brush { paint, space, opacity: 1.0, is_crisp: false };
        painter.fill(
            &Figure::Rect { reach: own.size(), corner: 0.0 },
            FillRule::NonZero,
            place,
            brush,
        );
    }
}

//! Making the parts of an SVG file into shapes.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{ChangeKind, Stage, blurs};
use crate::Result;
use crate::program::{Context, Expr};
use crate::run::warnings::Topic;
use crate::scene::property::prop;
use crate::scene::{Element, NodeId, Prop, ShapeRef};
use crate::value::{Matrix, Vec2};

/// Gives an `svg` the members of its source, unless it has them.
pub(super) fn unfold(stage: &mut Stage, id: NodeId) -> Result<()> {
    let Some(artwork) = stage.scene[id].artwork().filter(|own| own.page().is_none()).cloned()
    else {
        return Ok(());
    };
    let Some((source, drawing)) = artwork.source().zip(artwork.drawing()) else { return Ok(()) };
    for shortfall in &drawing.shortfalls {
        let message = format!("in {}, {shortfall}", source.name());
        stage.warnings.note(
            stage.site.location,
            Topic::Undrawn(FxBuildHasher.hash_one(&message)),
            || message,
        );
    }
    let mut by_id = BTreeMap::new();
    let page = Unfolding { stage, by_id: Some(&mut by_id) }.add(&drawing.page, id, true)?;
    stage.scene[id].geometry = artwork.with_members(page.clone(), by_id).into();
    stage.review_motion(page.id(), ChangeKind::Jumped)?;

    // As binds, these are evaluated and swept wherever the size is.
    let (shape, natural) = (stage.scene.uncounted_handle(id), drawing.size);
    let size = move |cx: &Context<'_>| cx.property(&shape, prop::SIZE).max(Vec2::ZERO);
    let (shape, same_size) = (stage.scene.uncounted_handle(id), size.clone());
    let middle =
        move |cx: &Context<'_>| cx.property(&shape, prop::ANCHOR).center_of(same_size(cx)).into();
    let fit = move |cx: &Context<'_>| {
        let size = size(cx);
        Matrix::new(size.x / natural.x, 0.0, 0.0, size.y / natural.y).into()
    };
    stage.bind_for_the_engine(&page, Prop::Pos, Expr::new("anchor", middle))?;
    stage.bind_for_the_engine(&page, Prop::Matrix, Expr::new("size", fit))
}

struct Unfolding<'a> {
    stage: &'a mut Stage,
    /// `None` in a clip or a mask, which may be there many times.
    by_id: Option<&'a mut BTreeMap<String, ShapeRef>>,
}

impl Unfolding<'_> {
    /// One that is not listed is as if it had been removed, and lasts as long as a shape refers to it.
    fn add(&mut self, part: &Element, parent: NodeId, is_listed: bool) -> Result<ShapeRef> {
        let id = self.stage.insert(|scene| scene.insert(part.node.clone()))?;
        self.stage.scene[id].parent = Some(parent);
        self.stage.note_origin_as_a_part(id);
        if blurs::has_one(&part.node) {
            self.stage.blurs.note(&self.stage.scene, id);
        }
        if is_listed {
            self.stage.scene.attach(id)?;
        } else {
            self.stage.reclaimer.is_due_after_removal(id, 0);
        }
        let shape = self.stage.scene.handle(id);
        if let Some(by_id) = self.by_id.as_mut().filter(|_| !part.id.is_empty()) {
            by_id.entry(part.id.clone()).or_insert_with(|| shape.clone());
        }
        for member in &part.members {
            self.add(member, id, true)?;
        }
        for (prop, mask) in [(Prop::Clip, &part.clip), (Prop::Mask, &part.mask)] {
            if let Some(mask) = mask {
                let mask = Unfolding { stage: self.stage, by_id: None }.add(mask, id, false)?;
                self.stage.scene.set(id, prop, Some(mask).into())?;
            }
        }
        Ok(shape)
    }
}

//! What follows from a write to a `text`, a `math`, a `code` or a part.

use super::Stage;
use crate::program::{Context, Expr};
use crate::run::warnings::{Topic, WarningLog};
use crate::scene::lettering::{Content, Lettering};
use crate::scene::property::prop;
use crate::scene::{Kind, Node, NodeId, Prop};
use crate::{Location, Result};

/// The most characters that a warning names.
const NAMED: usize = 5;

/// For a shape that has just been given these properties by its declaration.
pub(super) fn finish_declaration(stage: &mut Stage, id: NodeId, declared: &[Prop]) -> Result<()> {
    for &prop in declared {
        warn_of_slips(&stage.scene[id], prop, &stage.warnings, stage.site.location);
    }
    if declared.contains(&Prop::Fill) && !declared.contains(&Prop::Recolor) {
        let_the_fill_show(stage, id, Prop::Fill)?;
    }
    if stage.scene[id].geometry.kind() != Some(Kind::Code) || declared.contains(&Prop::Dark) {
        return Ok(());
    }
    let (code, camera) = (stage.scene.handle(id), stage.scene.handle(NodeId::CAMERA));
    let is_dark = move |cx: &Context<'_>| cx.property(&camera, prop::BACKGROUND).is_dark().into();
    stage.bind_for_the_engine(&code, Prop::Dark, Expr::new("the background", is_dark))
}

/// Whether a write to this property is meant to replace the colours that its glyphs have of themselves.
#[inline]
pub(super) fn recolors(node: &Node, prop: Prop) -> bool {
    prop == Prop::Fill && matches!(node.geometry.kind(), Some(Kind::Part | Kind::Code))
}

#[inline]
pub(super) fn let_the_fill_show(stage: &mut Stage, id: NodeId, prop: Prop) -> Result<()> {
    if recolors(&stage.scene[id], prop) {
        stage.assign(id, Prop::Recolor, 1.0.into())
    } else {
        Ok(())
    }
}

/// After a write to this property.
#[inline]
pub(super) fn warn_of_slips(node: &Node, prop: Prop, warnings: &WarningLog, location: Location) {
    if matches!(prop, Prop::Text | Prop::Tex | Prop::Font | Prop::Focus)
        && let Some(lettering) = node.lettering()
    {
        check(lettering, prop, warnings, location);
    }
}

#[inline(never)]
fn check(
    lettering: &Lettering<dyn Content>,
    prop: Prop,
    warnings: &WarningLog,
    location: Location,
) {
    if prop != Prop::Focus
        && let missing @ [_, ..] = lettering.missing_characters()
    {
        warnings.note(location, Topic::MissingGlyph, || message(missing));
    }
    if let Some(doubt) = lettering.content().doubt(prop, lettering.text()) {
        warnings.note(location, Topic::DoubtfulValue, || doubt);
    }
}

fn message(missing: &[char]) -> String {
    let named = missing.iter().take(NAMED).map(|&it| format!("{it:?} (U+{:04X})", u32::from(it)));
    let more = (missing.len() > NAMED).then(|| format!("{} more", missing.len() - NAMED));
    let family = if missing[0] >= '\u{1f000}' && missing[0] <= '\u{1faff}' {
        "Noto Color Emoji"
    } else {
        "…"
    };
    format!(
        "the font has no glyph for {}, so a box shows; fall back on one that has, as in `font: Font::default().or(Font::family(\"{family}\"))`",
        named.chain(more).collect::<Vec<_>>().join(", ")
    )
}

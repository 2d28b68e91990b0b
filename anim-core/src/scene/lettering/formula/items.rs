//! The items of RaTeX's display list as glyphs.

use std::collections::HashMap;
use std::mem::discriminant;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use kurbo::{BezPath, Shape, Stroke, StrokeOpts};
use ratex_font::{FontId, katex_ttf_glyph_char};
use ratex_layout::FallbackGlyphMetrics;
use ratex_types::{DisplayItem, PathCommand};

use crate::scene::fonts::{Face, Faces, GlyphShape, Run, ShapedGlyph, Shaping, bundled_face};
use crate::scene::lettering::Glyph;
use crate::scene::path_through;
use crate::value::{Bounds, Transform, Vec2, rgba};

/// What an item has that no `\color` reaches.
pub(super) const NO_COLOR: ratex_types::Color =
    ratex_types::Color { r: 0.0, g: 0.0, b: 0.0, a: -1.0 };
/// That of `\cancel` in KaTeX.
const STROKE_WIDTH: f64 = 0.046;
/// In the thickness of a dashed line.
const DASH_LENGTH: f64 = 4.0;
const MOST_DASHES: f64 = 1000.0;

pub(super) fn color_of(item: &DisplayItem) -> ratex_types::Color {
    use DisplayItem::{GlyphPath, Line, Path, Rect};
    let (GlyphPath { color, .. } | Line { color, .. } | Rect { color, .. } | Path { color, .. }) =
        item;
    *color
}

pub(super) fn look_alike(one: &DisplayItem, other: &DisplayItem) -> bool {
    use DisplayItem::GlyphPath;
    match (one, other) {
        (GlyphPath { char_code: one, .. }, GlyphPath { char_code: other, .. }) => one == other,
        _ => discriminant(one) == discriminant(other),
    }
}

/// `None` if it has no ink. Its indices are left for the caller.
pub(super) fn glyph_of(
    item: &DisplayItem,
    fallback: &Faces,
    missing: &mut Vec<char>,
) -> Option<Glyph> {
    // All rules share it, so that a morph stretches one into another.
    static SQUARE: LazyLock<Arc<GlyphShape>> = LazyLock::new(|| Arc::new(band(0.0, 1.0).into()));
    let (shape, size, at) = match *item {
        DisplayItem::GlyphPath { x, y, scale, ref font, char_code, .. } => {
            let font = FontId::parse(font).unwrap_or(FontId::MainRegular);
            let character = katex_ttf_glyph_char(font, char_code);
            let own = [font, FontId::MainRegular]
                .into_iter()
                .find_map(|it| face_of(it)?.glyph_of(character));
            let shape = own.or_else(|| {
                let glyph = shaped(character, fallback)?;
                missing.extend(
                    (glyph.is_missing && !missing.contains(&character)).then_some(character),
                );
                Some(glyph.shape)
            })?;
            (shape, (scale, scale), (x, y))
        }
        DisplayItem::Line { x, y, width, thickness, dashed, .. } => {
            let shape =
                if dashed { Arc::new(dashes(width / thickness).into()) } else { SQUARE.clone() };
            (shape, (width, thickness), (x, y - thickness / 2.0))
        }
        DisplayItem::Rect { x, y, width, height, .. } => (SQUARE.clone(), (width, height), (x, y)),
        DisplayItem::Path { x, y, ref commands, fill, .. } => {
            (Arc::new(outline_of(commands, fill)?.into()), (1.0, 1.0), (x, y))
        }
    };
    let place = Transform::stretch(size.into(), at.into());
    let ratex_types::Color { r, g, b, a } = color_of(item);
    let [r, g, b] = [r, g, b].map(|channel| f64::from(channel) * 255.0);
    let color = (a >= 0.0).then(|| rgba(r, g, b, a.into()));
    let shows = shape.has_ink()
        && size.0 > 0.0
        && size.1 > 0.0
        && place.is_regular()
        && place.origin.is_finite();
    shows.then_some(Glyph { shape, place, color, index: 0, letter: 0 })
}

/// Of the characters that may be beyond TeX's fonts.
pub(super) fn metrics_of(source: &str, fallback: &Faces) -> HashMap<char, FallbackGlyphMetrics> {
    let measure = |character| {
        let ShapedGlyph { shape, advance, .. } = shaped(character, fallback)?;
        let ink = shape.outline.bounding_box();
        let [height, depth] = if shape.picture.is_some() { [0.9, 0.25] } else { [-ink.y0, ink.y1] };
        Some((
            character,
            FallbackGlyphMetrics { width: advance, height: height.max(0.0), depth: depth.max(0.0) },
        ))
    };
    source.chars().filter(|character| !character.is_ascii()).filter_map(measure).collect()
}

fn face_of(font: FontId) -> Option<Arc<Face>> {
    static FACES: LazyLock<Mutex<HashMap<FontId, Option<Arc<Face>>>>> =
        LazyLock::new(Mutex::default);
    let load =
        || bundled_face(ratex_katex_fonts::ttf_bytes(&format!("KaTeX_{}.ttf", font.as_str()))?);
    FACES.lock().unwrap_or_else(PoisonError::into_inner).entry(font).or_insert_with(load).clone()
}

fn shaped(character: char, faces: &Faces) -> Option<ShapedGlyph> {
    let face = faces.iter().find(|face| face.has(character)).unwrap_or(&faces[0]);
    let run = Run {
        bytes: 0..character.len_utf8(),
        script: None,
        is_right_to_left: false,
        is_a_figure: false,
    };
    face.shape(&character.to_string(), &run, Shaping::default()).into_iter().next()
}

/// A part of the unit square, as high as it is.
fn band(from: f64, to: f64) -> BezPath {
    path_through(&Bounds { min: Vec2::new(from, 0.0), max: Vec2::new(to, 1.0) }.corners(), true)
}

/// Across the unit square, for a line that is this many times as long as it is thick.
fn dashes(length: f64) -> BezPath {
    let dash = (DASH_LENGTH / length).max(0.5 / MOST_DASHES);
    let starts = (0..MOST_DASHES as u32).map(|count| f64::from(count) * 2.0 * dash);
    starts
        .take_while(|&start| start < 1.0)
        .flat_map(|start| band(start, (start + dash).min(1.0)))
        .collect()
}

/// It runs the same way round as glyphs do, or it would cancel them where they overlap.
fn outline_of(commands: &[PathCommand], is_filled: bool) -> Option<BezPath> {
    let mut path = BezPath::new();
    for command in commands.iter().skip_while(|it| !matches!(it, PathCommand::MoveTo { .. })) {
        match *command {
            PathCommand::MoveTo { x, y } => path.move_to((x, y)),
            PathCommand::LineTo { x, y } => path.line_to((x, y)),
            PathCommand::QuadTo { x1, y1, x, y } => path.quad_to((x1, y1), (x, y)),
            PathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
                path.curve_to((x1, y1), (x2, y2), (x, y))
            }
            PathCommand::Close => path.close_path(),
        }
    }
    if !path.is_finite() {
        return None;
    }
    if !is_filled {
        let pen =
            Stroke::new(STROKE_WIDTH).with_caps(kurbo::Cap::Butt).with_join(kurbo::Join::Miter);
        path = kurbo::stroke(path, &pen, &StrokeOpts::default(), 1e-3);
    }
    Some(if path.area() < 0.0 { path.reverse_subpaths() } else { path })
}

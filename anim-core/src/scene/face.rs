//! A loaded font, which turns characters into glyphs. All its measures are in ems, with y down.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathElement};
use harfrust::{Buffer, Direction, GlyphId, ShapeOptions, ShapePlan, ShapePlanKey, ShaperFont};
use kurbo::{BezPath, PathEl, Point};

use super::asset::{Asset, Bytes, Origin};
use super::path_through;
use crate::value::{Bounds, Vec2};
use crate::{Error, Result};

const MISSING_ADVANCE: f64 = 0.66;

pub(super) struct Face {
    font: harfrust::Font,
    file_size: usize,
    /// The size of the font's own unit.
    unit: f64,
    pub line_height: f64,
    /// From the top of a line.
    pub baseline: f64,
    kept: Mutex<Kept>,
}

#[derive(Default)]
struct Kept {
    outlines: HashMap<u32, Arc<BezPath>>,
    plans: Vec<ShapePlan>,
}

/// Text with no line break in it.
#[derive(Debug)]
pub(super) struct Paragraph {
    /// In reading order.
    pub glyphs: Vec<Glyph>,
    pub right_to_left: bool,
}

#[derive(Debug)]
pub(super) struct Glyph {
    pub outline: Arc<BezPath>,
    pub advance: f64,
    pub offset: Vec2,
    /// The first of the characters that it stands for. `None` where it belongs with the glyph before
    /// it, as an accent does.
    pub character: Option<char>,
}

impl Asset for Face {
    const NAME: &str = "a font";

    fn decode(bytes: Bytes, _: &Origin) -> Result<Self> {
        let file_size = bytes.len();
        let font = harfrust::Font::new(bytes as Arc<dyn AsRef<[u8]> + Send + Sync>, 0)
            .filter(|font| !font.outline_glyphs().is_empty())
            .ok_or_else(|| Error::file("it is not a TrueType or OpenType font with outlines"))?;
        let unit = 1.0 / f64::from(font.units_per_em().max(1));
        let [ascent, descent, gap] = font.metrics().h_line().map_or([0.9, -0.3, 0.0], |line| {
            [line.ascender, line.descender, line.line_gap].map(|length| length.to_f64() * unit)
        });
        let (line_height, baseline) = ((ascent - descent + gap).max(0.0), ascent + gap / 2.0);
        Ok(Self { font, file_size, unit, line_height, baseline, kept: Mutex::default() })
    }

    fn memory(&self) -> usize {
        self.file_size
    }
}

impl Face {
    pub fn shape(&self, text: &str) -> Paragraph {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.guess_segment_properties();
        let (script, direction) = (buffer.script(), buffer.direction());
        let right_to_left = direction == Direction::RightToLeft;

        let kept = &mut *self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let key = ShapePlanKey::new(&self.font, script, direction);
        let plan = kept.plans.iter().position(|plan| key.matches(plan)).unwrap_or_else(|| {
            kept.plans.push(ShapePlan::new(&self.font, direction, script, None, &[]));
            kept.plans.len() - 1
        });
        let options = ShapeOptions::new().plan(Some(&kept.plans[plan]));
        if harfrust::shape(&ShaperFont::new(&self.font), &mut buffer, options).is_err() {
            return Paragraph { glyphs: Vec::new(), right_to_left };
        }

        let mut shaped: Vec<_> =
            buffer.glyph_infos().iter().zip(buffer.glyph_positions()).collect();
        if right_to_left {
            shaped.reverse();
        }
        let mut last_cluster = None;
        let glyphs = shaped.into_iter().map(|(info, position)| {
            let id = info.glyph_id;
            let starts = last_cluster.replace(info.cluster) != Some(info.cluster);
            let characters = text.get(info.cluster as usize..).filter(|_| starts);
            Glyph {
                outline: kept.outlines.entry(id).or_insert_with(|| self.outline(id).into()).clone(),
                advance: if id == 0 {
                    MISSING_ADVANCE
                } else {
                    f64::from(position.x_advance) * self.unit
                },
                offset: Vec2::from((position.x_offset, -f64::from(position.y_offset))) * self.unit,
                character: characters.and_then(|characters| characters.chars().next()),
            }
        });
        Paragraph { glyphs: glyphs.collect(), right_to_left }
    }

    fn outline(&self, id: u32) -> BezPath {
        let mut elements: Vec<PathElement> = Vec::new();
        // Glyph 0 stands for missing ones, but many fonts leave it blank.
        let glyph = self.font.outline_glyphs().get(GlyphId::new(id)).filter(|_| id != 0);
        if glyph.is_none_or(|glyph| {
            glyph.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut elements).is_err()
        }) {
            return hollow_box();
        }
        let at = |x: f32, y: f32| Point::new(f64::from(x) * self.unit, -f64::from(y) * self.unit);
        let convert = |element| match element {
            PathElement::MoveTo { x, y } => PathEl::MoveTo(at(x, y)),
            PathElement::LineTo { x, y } => PathEl::LineTo(at(x, y)),
            PathElement::QuadTo { cx0, cy0, x, y } => PathEl::QuadTo(at(cx0, cy0), at(x, y)),
            PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                PathEl::CurveTo(at(cx0, cy0), at(cx1, cy1), at(x, y))
            }
            PathElement::Close => PathEl::ClosePath,
        };
        elements
            .into_iter()
            .map(convert)
            .skip_while(|el| !matches!(el, PathEl::MoveTo(_)))
            .collect()
    }
}

fn hollow_box() -> BezPath {
    let outside =
        Bounds { min: Vec2::new(0.08, -0.72), max: Vec2::new(MISSING_ADVANCE - 0.08, 0.0) };
    let mut hole = outside.grown(-0.06).corners();
    hole.reverse();
    [outside.corners(), hole].iter().flat_map(|corners| path_through(corners, true)).collect()
}

impl fmt::Debug for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Face").finish_non_exhaustive()
    }
}

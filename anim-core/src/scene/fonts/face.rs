//! One font in one variation, which turns characters into glyphs. Its measures are in ems, with y down.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathElement};
use harfrust::{
    Buffer, Direction, Feature, GlyphId, Script, ShapeOptions, ShapePlan, ShapePlanKey, ShaperFont,
    Tag,
};
use kurbo::{Affine, BezPath, PathEl, Point};
use smallvec::SmallVec;

use super::color_glyph::ColorGlyph;
use crate::scene::path_through;
use crate::value::{Bounds, Vec2};

const MISSING_ADVANCE: f64 = 0.66;

pub(in crate::scene) struct Face {
    font: harfrust::Font,
    /// The size of the font's own unit.
    unit: f64,
    /// For an italic that the font lacks: how far its glyphs lean for each em of height.
    shear: f64,
    /// That of its file, before any variation.
    pub own_weight: f64,
    pub has_weights: bool,
    pub line_height: f64,
    /// From the top of a line.
    pub baseline: f64,
    widest_digit: OnceLock<f64>,
    shapes: Mutex<HashMap<u32, Arc<GlyphShape>>>,
    plans: Mutex<Vec<ShapePlan>>,
}

/// What a glyph draws, about its origin.
#[derive(Debug, Default)]
pub(crate) struct GlyphShape {
    pub outline: BezPath,
    /// Of an emoji, which has no outline then.
    pub(in crate::scene) picture: Option<ColorGlyph>,
}

impl GlyphShape {
    pub fn has_ink(&self) -> bool {
        self.picture.is_some() || !self.outline.elements().is_empty()
    }
}

impl From<BezPath> for GlyphShape {
    fn from(outline: BezPath) -> Self {
        Self { outline, picture: None }
    }
}

/// The choices that change which glyphs stand for a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::scene) struct Shaping {
    pub is_tabular: bool,
    pub breaks_ligatures: bool,
}

/// A stretch of a paragraph that has one script and one direction.
#[derive(Clone, Debug)]
pub(in crate::scene) struct Run {
    pub bytes: Range<usize>,
    pub script: Option<Script>,
    pub is_right_to_left: bool,
    /// It is nothing but digits, which are to have one width.
    pub is_a_figure: bool,
}

#[derive(Debug)]
pub(in crate::scene) struct ShapedGlyph {
    pub shape: Arc<GlyphShape>,
    pub advance: f64,
    pub offset: Vec2,
    /// Where in the paragraph the characters that it stands for begin.
    pub cluster: usize,
    pub is_missing: bool,
}

impl Face {
    pub(super) fn new(
        font: harfrust::Font,
        own_weight: f64,
        has_weights: bool,
        shear: f64,
    ) -> Self {
        let unit = 1.0 / f64::from(font.units_per_em().max(1));
        let [ascent, descent, gap] = font.metrics().h_line().map_or([0.9, -0.3, 0.0], |line| {
            [line.ascender, line.descender, line.line_gap].map(|length| length.to_f64() * unit)
        });
        Self {
            font,
            unit,
            shear,
            own_weight,
            has_weights,
            line_height: (ascent - descent + gap).max(0.0),
            baseline: ascent + gap / 2.0,
            widest_digit: OnceLock::new(),
            shapes: Mutex::default(),
            plans: Mutex::default(),
        }
    }

    fn id_of(&self, character: char) -> Option<u32> {
        self.font.charmap().map_unicode(character).map(GlyphId::to_u32).filter(|&id| id != 0)
    }

    pub fn has(&self, character: char) -> bool {
        self.id_of(character).is_some()
    }

    #[cfg(feature = "math")]
    pub fn glyph_of(&self, character: char) -> Option<Arc<GlyphShape>> {
        self.id_of(character).map(|id| self.glyph(id))
    }

    pub fn has_colors(&self) -> bool {
        !self.font.color_glyphs().is_empty() || self.font.outline_glyphs().is_empty()
    }

    /// In reading order. The rest of the paragraph tells how the run's first and last letters join.
    pub fn shape(&self, paragraph: &str, run: &Run, shaping: Shaping) -> Vec<ShapedGlyph> {
        let mut glyphs = self.shape_freely(paragraph, run, shaping);
        if run.is_a_figure {
            let widest = *self.widest_digit.get_or_init(|| {
                let digits =
                    self.shape_freely("0123456789", &Run { bytes: 0..10, ..*run }, shaping);
                digits.iter().map(|digit| digit.advance).fold(0.0, f64::max)
            });
            for glyph in &mut glyphs {
                glyph.offset.x += (widest - glyph.advance) / 2.0;
                glyph.advance = widest;
            }
        }
        glyphs
    }

    fn shape_freely(&self, paragraph: &str, run: &Run, shaping: Shaping) -> Vec<ShapedGlyph> {
        let mut buffer = Buffer::new();
        buffer.push_str(&paragraph[run.bytes.clone()]);
        buffer.set_pre_context(&paragraph[..run.bytes.start]);
        buffer.set_post_context(&paragraph[run.bytes.end..]);
        let direction =
            if run.is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        buffer.set_direction(direction);
        buffer.set_script(run.script);

        let is_apart = shaping.breaks_ligatures || run.is_a_figure;
        let switches = [
            (b"tnum", 1, shaping.is_tabular),
            (b"kern", 0, run.is_a_figure),
            (b"liga", 0, is_apart),
            (b"clig", 0, is_apart),
        ];
        let features: SmallVec<[Feature; 4]> = (switches.into_iter())
            .filter(|&(_, _, applies)| applies)
            .map(|(name, value, _)| Feature::new(Tag::new(name), value, ..))
            .collect();
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        let key = ShapePlanKey::new(&self.font, run.script, direction).features(&features);
        let plan = plans.iter().position(|plan| key.matches(plan)).unwrap_or_else(|| {
            plans.push(ShapePlan::new(&self.font, direction, run.script, None, &features));
            plans.len() - 1
        });
        let options = ShapeOptions::new().plan(Some(&plans[plan])).features(&features);
        if harfrust::shape(&ShaperFont::new(&self.font), &mut buffer, options).is_err() {
            return Vec::new();
        }

        let shaped = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        let mut glyphs: Vec<_> = shaped
            .map(|(info, position)| {
                let is_missing = info.glyph_id == 0;
                let advance = f64::from(position.x_advance) * self.unit;
                let rise = f64::from(position.y_offset);
                let across = f64::from(position.x_offset) + rise * self.shear;
                ShapedGlyph {
                    shape: self.glyph(info.glyph_id),
                    advance: if is_missing { MISSING_ADVANCE } else { advance },
                    offset: Vec2::new(across, -rise) * self.unit,
                    cluster: run.bytes.start + info.cluster as usize,
                    is_missing,
                }
            })
            .collect();
        if run.is_right_to_left {
            glyphs.reverse();
        }
        glyphs
    }

    fn glyph(&self, id: u32) -> Arc<GlyphShape> {
        let draw = || match ColorGlyph::new(&self.font, GlyphId::new(id)) {
            // Glyph 0 stands for missing ones, but many fonts leave it blank.
            _ if id == 0 => hollow_box().into(),
            picture @ Some(_) => GlyphShape { outline: BezPath::new(), picture },
            // A font of bitmaps has nothing at all for a space.
            None if self.font.outline_glyphs().is_empty() => GlyphShape::default(),
            None => match outline(&self.font, GlyphId::new(id), Vec2::new(self.unit, -self.unit)) {
                Some(outline) if self.shear == 0.0 => outline.into(),
                Some(outline) => (Affine::skew(-self.shear, 0.0) * outline).into(),
                None => hollow_box().into(),
            },
        };
        let mut shapes = self.shapes.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(shapes.entry(id).or_insert_with(|| Arc::new(draw())))
    }
}

/// In the font's own units, times `scale`.
pub(super) fn outline(font: &harfrust::Font, id: GlyphId, scale: Vec2) -> Option<BezPath> {
    let mut elements: Vec<PathElement> = Vec::new();
    let glyph = font.outline_glyphs().get(id)?;
    glyph.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut elements).ok()?;
    let at = |x: f32, y: f32| Point::new(f64::from(x) * scale.x, f64::from(y) * scale.y);
    let convert = |element| match element {
        PathElement::MoveTo { x, y } => PathEl::MoveTo(at(x, y)),
        PathElement::LineTo { x, y } => PathEl::LineTo(at(x, y)),
        PathElement::QuadTo { cx0, cy0, x, y } => PathEl::QuadTo(at(cx0, cy0), at(x, y)),
        PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
            PathEl::CurveTo(at(cx0, cy0), at(cx1, cy1), at(x, y))
        }
        PathElement::Close => PathEl::ClosePath,
    };
    let elements = elements.into_iter().map(convert);
    Some(elements.skip_while(|element| !matches!(element, PathEl::MoveTo(_))).collect())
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

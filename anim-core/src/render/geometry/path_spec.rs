use std::hash::{Hash, Hasher};

use super::dash::Dashes;
use super::stroke::Stroker;
use super::{Polygons, winding};
use crate::render::describe::Pen;
use crate::scene::{Cap, Figure, FillRule, Flattening};
use crate::value::{Bounds, Transform};

/// How far a polygon may stray from its curve, in pixels.
const TOLERANCE: f64 = 0.04;
/// An outline of more pixels than this across is worked out only where it can be seen.
const HUGE: f64 = 8192.0;

/// The cache key for the polygons of a fill or a stroke. It stays the same while a shape moves and
/// turns, and while its scale stays between two powers of two.
#[derive(PartialEq)]
pub(in crate::render) struct PathSpec {
    outline: Figure,
    style: Style,
    /// The length of a pixel in the outline's space, rounded down to a power of two.
    pixel: f64,
    window: Option<Bounds>,
}

#[derive(PartialEq)]
pub(in crate::render) enum Style {
    Fill(FillRule),
    Stroke(Pen),
}

impl Style {
    fn pen(&self) -> Option<&Pen> {
        if let Self::Stroke(pen) = self { Some(pen) } else { None }
    }
}

impl PathSpec {
    /// `None` if nothing of it can show in the frame.
    pub fn new(outline: Figure, style: Style, place: Transform, frame: Bounds) -> Option<Self> {
        let reach = style.pen().map_or(0.0, Pen::reach);
        let bounds = outline.bounds()?.grown(reach);
        if !place.bounds(bounds).meets(frame) {
            return None;
        }
        let pixel = libm::ldexp(1.0, libm::ilogb(1.0 / place.scale()));
        let window = if bounds.size().length() > HUGE * pixel {
            Some(place.inverse()?.bounds(frame.grown(1.0)).grown(reach))
        } else {
            None
        };
        Some(Self { outline, style, pixel, window })
    }

    pub fn to_polygons(&self) -> Polygons {
        // A pen far wider than the frame makes the window huge too; this bounds the work in it.
        let coarsest = self.window.map_or(0.0, |window| window.size().length() * 1e-7);
        let lines = self.outline.flatten(Flattening {
            tolerance: (TOLERANCE * self.pixel).max(coarsest),
            offset: self.style.pen().map_or(0.0, |pen| pen.width / 2.0),
            window: self.window,
        });
        let mut polygons = Polygons::new();
        let pen = match &self.style {
            Style::Stroke(pen) => pen,
            &Style::Fill(rule) => {
                let merge = || winding::merged(&lines, TOLERANCE * self.pixel);
                match (rule == FillRule::NonZero).then(merge).flatten() {
                    Some(loops) => loops.iter().for_each(|points| polygons.add_loop(points)),
                    None => lines.iter().for_each(|line| polygons.add_loop(&line.points)),
                }
                polygons.rule = rule;
                return polygons;
            }
        };
        let mut stroker = Stroker::new(pen, self.pixel, TOLERANCE * self.pixel);
        // A dash of no length still has its caps, which need a direction.
        let shortest = if pen.cap == Cap::Butt { 0.0 } else { self.pixel * 1e-3 };
        match pen
            .dash
            .as_ref()
            .map(|lengths| Dashes::new(lengths, pen.dash_offset, shortest, self.window))
        {
            Some(dashes) if dashes.can_be_drawn(&lines, self.pixel) => {
                for line in &lines {
                    dashes.cut(line, |dash, closed| stroker.add(dash, closed, &mut polygons));
                }
            }
            dashes => {
                let caps = if pen.cap == Cap::Butt { 0.0 } else { pen.width };
                polygons.density = dashes.map_or(1.0, |dashes| dashes.density(caps));
                lines.iter().for_each(|line| stroker.add(&line.points, line.closed, &mut polygons));
            }
        }
        polygons
    }
}

// A spec with a NaN in it is never found again, which only costs time.
impl Eq for PathSpec {}

impl Hash for PathSpec {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.outline.hash(state);
        let pen = self.style.pen();
        let [width, offset] = pen.map_or([0.0; 2], |pen| [pen.width, pen.dash_offset]);
        [width, offset, self.pixel].map(f64::to_bits).hash(state);
        let dash = pen.iter().flat_map(|pen| pen.dash.as_deref()).flatten().copied();
        let window = self.window.iter().flat_map(|window| [window.min.x, window.min.y]);
        dash.chain(window).for_each(|number| state.write_u64(number.to_bits()));
    }
}

use std::hash::{Hash, Hasher};

use super::dash::Dashes;
use super::stroke::Stroker;
use super::{Polygons, box_under, winding};
use crate::render::describe::Pen;
use crate::scene::{Flattening, Outline};
use crate::value::{Bounds, Transform};

/// How far a polygon may stray from its curve, in pixels.
const TOLERANCE: f64 = 0.04;
/// An outline of more pixels than this across is worked out only where it can be seen.
const HUGE: f64 = 8192.0;

/// The cache key for the polygons of a fill or a stroke. It stays the same while a shape moves and
/// turns, and while its scale stays between two powers of two.
#[derive(PartialEq)]
pub(in crate::render) struct PathSpec {
    outline: Outline,
    pen: Option<Pen>,
    /// The length of a pixel in the outline's space, rounded down to a power of two.
    pixel: f64,
    window: Option<Bounds>,
}

impl PathSpec {
    /// `None` if nothing of it can show in the frame.
    pub fn new(
        outline: Outline,
        pen: Option<&Pen>,
        place: Transform,
        frame: Bounds,
    ) -> Option<Self> {
        let reach = pen.map_or(0.0, |pen| pen.width * Pen::MITER_LIMIT / 2.0);
        let bounds = outline.bounds()?.grown(reach);
        if !box_under(bounds, place).meets(frame) {
            return None;
        }
        let pixel = libm::ldexp(1.0, libm::ilogb(1.0 / place.scale()));
        let window = if bounds.size().length() > HUGE * pixel {
            Some(box_under(frame.grown(1.0), place.inverse()?).grown(reach))
        } else {
            None
        };
        Some(Self { outline, pen: pen.cloned(), pixel, window })
    }

    pub fn to_polygons(&self) -> Polygons {
        // A pen far wider than the frame makes the window huge too; this bounds the work in it.
        let coarsest = self.window.map_or(0.0, |window| window.size().length() * 1e-7);
        let lines = self.outline.flatten(Flattening {
            tolerance: (TOLERANCE * self.pixel).max(coarsest),
            offset: self.pen.as_ref().map_or(0.0, |pen| pen.width / 2.0),
            window: self.window,
        });
        let mut polygons = Polygons::new();
        let Some(pen) = &self.pen else {
            match winding::merged(&lines, TOLERANCE * self.pixel) {
                Some(loops) => loops.iter().for_each(|points| polygons.add_loop(points)),
                None => lines.iter().for_each(|line| polygons.add_loop(&line.points)),
            }
            return polygons;
        };
        let mut stroker = Stroker::new(pen.width, self.pixel);
        match pen.dash.as_ref().map(|lengths| Dashes::new(lengths, self.window)) {
            Some(dashes) if dashes.can_be_drawn(&lines, self.pixel) => {
                for line in &lines {
                    dashes.cut(line, |dash, closed| stroker.add(dash, closed, &mut polygons));
                }
            }
            dashes => {
                polygons.density = dashes.map_or(1.0, |dashes| dashes.density());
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
        let width = self.pen.as_ref().map_or(0.0, |pen| pen.width);
        [width, self.pixel].map(f64::to_bits).hash(state);
        let dash = self.pen.iter().flat_map(|pen| pen.dash.as_deref()).flatten().copied();
        let window = self.window.iter().flat_map(|window| [window.min.x, window.min.y]);
        dash.chain(window).for_each(|number| state.write_u64(number.to_bits()));
    }
}

//! What a display list holds. Places and sizes are in the frame's pixels.

use std::sync::Arc;

use super::Region;
use super::geometry::Polygons;
use super::raster::{PlacedGrid, Raster, Shader};
use crate::scene::{Blend, MaskMode};
use crate::value::Transform;

#[derive(PartialEq)]
pub(super) struct Item {
    /// It changes no pixel outside this.
    pub region: Region,
    pub opacity: f32,
    pub op: Op,
}

#[derive(PartialEq)]
pub(super) enum Op {
    /// In one `0RGB` colour, whose alpha is part of the item's opacity.
    Solid(Primitive, u32),
    Shaded(Primitive, Box<Shader>),
    Grid(Box<PlacedGrid>),
    Raster(Arc<Raster>),
    /// The items up to the matching end are drawn off screen, and that one's opacity fades them.
    BeginLayer,
    EndLayer(Blend),
    /// Ends two layers, of which the first is the mask of the second.
    EndMasked(MaskMode),
}

#[derive(PartialEq)]
pub(super) enum Primitive {
    Disc(Disc),
    AlignedRect(AlignedRect),
    Polygons(Box<PlacedPolygons>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Disc {
    pub x: f32,
    pub y: f32,
    pub radius: f32,
    /// The radius of the hole in a ring, or 0.
    pub hole: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct AlignedRect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

pub(super) struct PlacedPolygons {
    pub polygons: Arc<Polygons>,
    pub place: Transform,
    pub is_crisp: bool,
}

impl PartialEq for PlacedPolygons {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.polygons, &other.polygons)
            && (self.place, self.is_crisp) == (other.place, other.is_crisp)
    }
}

impl Item {
    /// Whether the two are sure to do the same to the pixels of a band.
    #[inline]
    pub fn draws_same_as(&self, other: &Self, band: Region) -> bool {
        self.region == other.region
            && self.opacity == other.opacity
            && match (&self.op, &other.op) {
                (Op::Grid(own), Op::Grid(others)) => own.draws_same_as(others, band),
                (own, others) => own == others,
            }
    }
}

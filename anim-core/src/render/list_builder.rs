//! From what is painted to a list of items, sorted into bands.

use std::sync::Arc;

use super::Region;
use super::cache::Cache;
use super::describe::{Brush, Painter, Pen, describe};
use super::display_list::DisplayList;
use super::geometry::{PathSpec, Polygons, box_under, small_disc};
use super::item::{AlignedRect, Disc, Item, Op, PlacedPolygons, Primitive};
use super::raster::{PlacedGrid, Ramps, Shader, Texture, pixel};
use crate::scene::{Grid, Outline, Scene, Sprite};
use crate::value::{Bounds, Paint, Transform, Vec2};

/// The radii in pixels at which a disc's coverage follows from the distance to its centre. A smaller
/// one bends too much within a pixel, and a larger one needs more than `f32`.
const DISC_RADII: std::ops::Range<f64> = 1.5..4096.0;

/// Makes display lists, and caches polygons and gradients from frame to frame.
#[derive(Default)]
pub(super) struct ListBuilder {
    polygons: Cache<PathSpec, Polygons>,
    ramps: Ramps,
}

impl ListBuilder {
    pub fn list(&mut self, scene: &Scene, scale: f64, frame: Region, list: &mut DisplayList) {
        list.items.clear();
        list.depth = 0;
        describe(scene, scale, &mut ListPainter { caches: self, list, frame, layers: Vec::new() });
        list.sort_into_bands(frame);
        self.polygons.end_frame();
        self.ramps.end_frame();
    }
}

struct ListPainter<'a> {
    caches: &'a mut ListBuilder,
    list: &'a mut DisplayList,
    frame: Region,
    layers: Vec<OpenLayer>,
}

struct OpenLayer {
    start: usize,
    opacity: f32,
    region: Option<Region>,
}

/// A primitive, the pixels that it reaches, and how much of its inside it covers.
struct Placed {
    primitive: Primitive,
    region: Region,
    density: f64,
}

impl ListPainter<'_> {
    #[inline(always)]
    fn push(&mut self, item: Item) {
        if let Some(layer) = self.layers.last_mut() {
            layer.region = Some(layer.region.map_or(item.region, |own| own.union(item.region)));
        }
        // Unlike `push`, this builds the item in its place.
        self.list.items.extend([item]);
    }

    #[inline(always)]
    fn paint(&mut self, placed: Option<Placed>, brush: Brush) {
        let Some(Placed { primitive, region, density }) = placed else { return };
        let opacity = (brush.opacity * density) as f32;
        match brush.paint {
            Paint::Color(color) => {
                let opacity = opacity * (f32::from(color.a) / 255.0);
                self.push(Item { region, opacity, op: Op::Solid(primitive, pixel::rgb(*color)) });
            }
            Paint::Gradient(gradient) => {
                let shader = Box::new(self.caches.ramps.shader(gradient, brush.space));
                self.push(Item { region, opacity, op: Op::Shaded(primitive, shader) });
            }
        }
    }

    /// The inside of any outline, by the quickest primitive that suits it.
    #[inline(always)]
    fn filled(&mut self, outline: &Outline, place: Transform) -> Option<Placed> {
        match *outline {
            Outline::Ellipse { radii }
                if radii.x == radii.y && DISC_RADII.contains(&(radii.x * place.scale())) =>
            {
                self.disc(place.origin, radii.x * place.scale(), 0.0)
            }
            Outline::Ellipse { radii }
                if radii.x == radii.y && radii.x * place.scale() < DISC_RADII.start =>
            {
                self.polygons(
                    small_disc(),
                    Transform::new(place.origin, 0.0, radii.x * place.scale()),
                )
            }
            Outline::Rect { reach, corner: 0.0 } if place.x_axis.y == 0.0 => {
                self.aligned_rect(reach, place)
            }
            _ => self.flattened(outline.clone(), None, place),
        }
    }

    fn stroked(&mut self, outline: &Outline, pen: &Pen, place: Transform) -> Option<Placed> {
        if let (Outline::Ellipse { radii }, None) = (outline, &pen.dash) {
            let [hole, radius] =
                [-0.5, 0.5].map(|side| (radii.x + side * pen.width) * place.scale());
            if radii.x == radii.y && DISC_RADII.contains(&hole) && DISC_RADII.contains(&radius) {
                return self.disc(place.origin, radius, hole);
            }
        }
        self.flattened(outline.clone(), Some(pen), place)
    }

    #[inline(always)]
    fn disc(&self, center: Vec2, radius: f64, hole: f64) -> Option<Placed> {
        let region = self.frame.reached_by(Bounds::around(center, Vec2::new(radius, radius)))?;
        let disc = Disc {
            x: center.x as f32,
            y: center.y as f32,
            radius: radius as f32,
            hole: hole as f32,
        };
        Some(Placed { primitive: Primitive::Disc(disc), region, density: 1.0 })
    }

    #[inline(always)]
    fn aligned_rect(&self, reach: Vec2, place: Transform) -> Option<Placed> {
        let bounds = Bounds::around(place.origin, reach * place.x_axis.x.abs());
        let region = self.frame.reached_by(bounds)?;
        let (min, max) = (bounds.min.max(Vec2::ZERO), bounds.max.min(self.frame.bounds().max));
        let [left, top, right, bottom] = [min.x as f32, min.y as f32, max.x as f32, max.y as f32];
        Some(Placed {
            primitive: Primitive::AlignedRect(AlignedRect { left, top, right, bottom }),
            region,
            density: 1.0,
        })
    }

    fn flattened(
        &mut self,
        outline: Outline,
        pen: Option<&Pen>,
        place: Transform,
    ) -> Option<Placed> {
        let spec = PathSpec::new(outline, pen, place, self.frame.bounds())?;
        let polygons = self.caches.polygons.get(spec, |spec| Arc::new(spec.to_polygons()));
        self.polygons(polygons, place)
    }

    fn polygons(&self, polygons: Arc<Polygons>, place: Transform) -> Option<Placed> {
        let region = self.frame.reached_by(box_under(polygons.bounds()?, place))?;
        let density = polygons.density;
        Some(Placed {
            primitive: Primitive::Polygons(Box::new(PlacedPolygons { polygons, place })),
            region,
            density,
        })
    }
}

impl Painter for ListPainter<'_> {
    #[inline(always)]
    fn fill(&mut self, outline: &Outline, place: Transform, brush: Brush) {
        let placed = self.filled(outline, place);
        self.paint(placed, brush);
    }

    fn stroke(&mut self, outline: &Outline, pen: &Pen, place: Transform, brush: Brush) {
        let placed = self.stroked(outline, pen, place);
        self.paint(placed, brush);
    }

    fn image(&mut self, sprite: &Sprite, place: Transform, opacity: f64) {
        let outline = Outline::Rect { reach: sprite.size() / 2.0, corner: 0.0 };
        if let Some(Placed { primitive, region, .. }) = self.filled(&outline, place)
            && let Some(texture) = Texture::new(sprite, place)
        {
            let op = Op::Shaded(primitive, Box::new(Shader::Texture(texture)));
            self.push(Item { region, opacity: opacity as f32, op });
        }
    }

    fn grid(&mut self, grid: &Grid, place: Transform, opacity: f64) {
        let bounds = box_under(Bounds::around(Vec2::ZERO, grid.size() / 2.0), place);
        if let Some(region) = self.frame.reached_by(bounds)
            && let Some(grid) = PlacedGrid::new(grid, place)
        {
            self.push(Item { region, opacity: opacity as f32, op: Op::Grid(Box::new(grid)) });
        }
    }

    fn begin_layer(&mut self, opacity: f64) {
        let start = self.list.items.len();
        self.layers.push(OpenLayer { start, opacity: opacity as f32, region: None });
        self.list.depth = self.list.depth.max(self.layers.len());
        self.list.items.push(Item { region: self.frame, opacity: 1.0, op: Op::BeginLayer });
    }

    fn end_layer(&mut self) {
        let Some(OpenLayer { start, opacity, region }) = self.layers.pop() else { return };
        let items = &mut self.list.items;
        match region {
            None => items.truncate(start),
            // One item cannot overlap itself, so it can fade without a layer.
            Some(_) if items.len() == start + 2 => {
                let only = items.swap_remove(start + 1);
                items.truncate(start);
                self.push(Item { opacity: only.opacity * opacity, ..only });
            }
            Some(region) => {
                items[start].region = region;
                self.push(Item { region, opacity, op: Op::EndLayer });
            }
        }
    }
}

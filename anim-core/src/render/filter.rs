//! Blurs and shadows: a layer is drawn on pixels of its own, filtered, and kept while it stays the same.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Region;
use super::describe::Filter;
use super::display_list::DisplayList;
use super::raster::{BlurAxis, Raster, WorkerPool, blur};
use crate::value::{Bounds, Color, Transform, Vec2};

/// How far outside the frame layers are drawn for the blurs around them, in all.
pub(super) const MAX_MARGINS: f64 = 1024.0;

#[derive(PartialEq)]
pub(super) struct FilterPlan {
    axes: [BlurAxis; 2],
    offset: Vec2,
    flood: Option<Color>,
    /// The part of the result that can show.
    visible: Region,
}

impl FilterPlan {
    /// `to_sheet` takes the filter's lengths to the pixels that `visible` is in.
    pub fn new(filter: Filter, to_sheet: Transform, visible: Region, spare_margin: f64) -> Self {
        let deviation = to_sheet.vector(filter.deviation);
        let axes = [(deviation.x, visible.columns()), (deviation.y, visible.rows())]
            .map(|(deviation, seen)| BlurAxis::new(deviation, seen, spare_margin));
        Self { axes, offset: to_sheet.vector(filter.offset), flood: filter.flood, visible }
    }

    /// The pixels of the layer that the visible part depends on.
    pub fn source_region(&self) -> Region {
        Region::new(0..self.axes[0].length, 0..self.axes[1].length)
    }

    pub fn margin(&self) -> f64 {
        self.axes[0].margin.max(self.axes[1].margin)
    }

    /// From the pixels of the result to those of the layer.
    pub fn to_source(&self) -> Transform {
        let [x, y] = &self.axes;
        let to_source =
            Transform::stretch(Vec2::new(x.scale, y.scale), -Vec2::new(x.origin, y.origin));
        to_source.after(Transform::shift(self.offset))
    }

    /// The visible pixels that some of the layer spreads to.
    fn reached_from(&self, source: Region) -> Option<Region> {
        let [x, y] = [self.axes[0].spread(source.columns()), self.axes[1].spread(source.rows())];
        self.visible
            .reached_by(Bounds { min: Vec2::new(x.start, y.start), max: Vec2::new(x.end, y.end) })
    }
}

pub(super) struct FilterJob {
    pub plan: FilterPlan,
    pub list: DisplayList,
    /// Around the list's items.
    pub region: Region,
}

struct Filtered {
    job: FilterJob,
    result: Arc<Raster>,
}

type Results = FxHashMap<Region, Vec<Filtered>>;

#[derive(Default)]
pub(super) struct Filters {
    this_frame: Results,
    last_frame: Results,
    #[cfg(test)]
    pub pixels_filtered: usize,
}

/// With more layers than this in one place, the rest are filtered again and not searched for.
const MOST_IN_ONE_PLACE: usize = 32;

impl Filters {
    /// `None` if nothing of it shows.
    pub fn apply(&mut self, mut job: FilterJob, workers: &mut WorkerPool) -> Option<Arc<Raster>> {
        let region = job.plan.reached_from(job.region)?;
        let is_same =
            |old: &&Filtered| old.job.plan == job.plan && old.job.list.items == job.list.items;
        let kept = self.last_frame.get(&job.region).and_then(|all| all.iter().find(is_same));
        let result = kept.map(|old| Arc::clone(&old.result)).unwrap_or_else(|| {
            #[cfg(test)]
            {
                self.pixels_filtered += region.columns().len() * region.rows().len();
            }
            let source = Raster::of(&mut job.list, job.region, workers);
            Arc::new(blur(workers.level, &source, &job.plan.axes, job.plan.flood, region))
        });
        let in_its_place = self.this_frame.entry(job.region).or_default();
        if in_its_place.len() < MOST_IN_ONE_PLACE {
            in_its_place.push(Filtered { job, result: Arc::clone(&result) });
        }
        Some(result)
    }

    pub fn end_frame(&mut self) {
        self.last_frame = std::mem::take(&mut self.this_frame);
    }
}

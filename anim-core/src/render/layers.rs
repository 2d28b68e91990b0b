//! The layers that are open while a display list is made.

use std::sync::Arc;

use super::Region;
use super::describe::{Layer, Masking};
use super::display_list::DisplayList;
use super::filter::{FilterJob, FilterPlan, MAX_MARGINS};
use super::item::{Item, Op};
use super::raster::Raster;
use crate::scene::{Blend, MaskMode};
use crate::value::Transform;

pub(super) struct Layers<'a> {
    list: &'a mut DisplayList,
    open: Vec<Open>,
    sheet: Sheet,
}

/// The pixels that items go to.
#[derive(Clone, Copy)]
struct Sheet {
    /// Nothing outside it can show.
    visible: Region,
    /// From the output to these pixels, in a filtered layer.
    from_output: Option<Transform>,
    /// How much wider than the output those inside it may still be.
    spare_margin: f64,
    /// The surfaces that are open in a band that draws them.
    depth: usize,
}

struct Open {
    start: usize,
    /// Around its items so far.
    region: Option<Region>,
    outer: Sheet,
    purpose: Purpose,
}

enum Purpose {
    Blend {
        opacity: f32,
        blend: Blend,
    },
    Mask(MaskMode),
    /// What shows through the mask whose items are from `mask_start` on.
    Masked {
        mode: MaskMode,
        mask_start: usize,
        is_hidden: bool,
    },
    Filter(Box<FilterPlan>),
}

impl<'a> Layers<'a> {
    pub fn new(list: &'a mut DisplayList, frame: Region) -> Self {
        list.items.clear();
        list.depth = 0;
        let sheet =
            Sheet { visible: frame, from_output: None, spare_margin: MAX_MARGINS, depth: 0 };
        Self { list, open: Vec::new(), sheet }
    }

    #[inline(always)]
    pub fn visible(&self) -> Region {
        self.sheet.visible
    }

    /// A place in the output as one among the pixels that items go to now.
    #[inline(always)]
    pub fn place(&self, place: Transform) -> Transform {
        match &self.sheet.from_output {
            None => place,
            Some(from_output) => from_output.after(place),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, item: Item) {
        if let Some(layer) = self.open.last_mut() {
            layer.region = Some(layer.region.map_or(item.region, |own| own.union(item.region)));
        }
        // Unlike `push`, this builds the item in its place.
        self.list.items.extend([item]);
    }

    pub fn begin(&mut self, layer: Layer) {
        let (outer, to_sheet) = (self.sheet, self.place(Transform::IDENTITY));
        let purpose = match layer {
            Layer::Blended { opacity, blend } => Purpose::Blend { opacity: opacity as f32, blend },
            Layer::Masked(Masking::Clip) => Purpose::Mask(MaskMode::Alpha),
            Layer::Masked(Masking::By(mode)) => Purpose::Mask(mode),
            Layer::Filtered(filter) => {
                let plan = FilterPlan::new(filter, to_sheet, outer.visible, outer.spare_margin);
                self.sheet.visible = plan.source_region();
                self.sheet.from_output = Some(plan.to_source().after(to_sheet));
                self.sheet.spare_margin -= plan.margin();
                Purpose::Filter(Box::new(plan))
            }
        };
        self.open(purpose, outer);
    }

    fn open(&mut self, purpose: Purpose, outer: Sheet) {
        self.open.push(Open { start: self.list.items.len(), region: None, outer, purpose });
        self.sheet.depth += 1;
        self.list.depth = self.list.depth.max(self.sheet.depth);
        self.list.items.push(Item { region: self.visible(), opacity: 1.0, op: Op::BeginLayer });
    }

    pub fn end_mask(&mut self) {
        if let Some(Open { start, region, outer, purpose: Purpose::Mask(mode) }) = self.open.pop() {
            self.sheet.visible = region.unwrap_or(outer.visible);
            self.open(
                Purpose::Masked { mode, mask_start: start, is_hidden: region.is_none() },
                outer,
            );
        }
    }

    pub fn end(&mut self, filter: impl FnOnce(FilterJob) -> Option<Arc<Raster>>) {
        let Some(Open { start, region, outer, purpose }) = self.open.pop() else { return };
        self.sheet = outer;
        let items = &mut self.list.items;
        match (purpose, region) {
            (Purpose::Masked { mask_start, .. }, None)
            | (Purpose::Masked { mask_start, is_hidden: true, .. }, _) => {
                items.truncate(mask_start)
            }
            (_, None) | (Purpose::Mask(_), _) => items.truncate(start),
            // One item cannot overlap itself, so it can fade without a layer.
            (Purpose::Blend { opacity, blend: Blend::Normal }, _) if items.len() == start + 2 => {
                let only = items.swap_remove(start + 1);
                items.truncate(start);
                self.push(Item { opacity: only.opacity * opacity, ..only });
            }
            (Purpose::Blend { opacity, blend }, Some(region)) => {
                items[start].region = region;
                self.push(Item { region, opacity, op: Op::EndLayer(blend) });
            }
            (Purpose::Masked { mode, mask_start, .. }, Some(region)) => {
                items[start].region = region;
                // A small shape in a large clip costs only its own area.
                let is_outside = |item: &mut Item| {
                    item.region.intersection(region).map(|shared| item.region = shared).is_none()
                };
                items.extract_if(mask_start..start, is_outside).for_each(drop);
                self.push(Item { region, opacity: 1.0, op: Op::EndMasked(mode) });
            }
            (Purpose::Filter(plan), Some(region)) => {
                let own = items.split_off(start + 1);
                items.truncate(start);
                let list = DisplayList::of(own, self.list.depth);
                if let Some(raster) = filter(FilterJob { plan: *plan, list, region }) {
                    self.push(Item {
                        region: raster.region(),
                        opacity: 1.0,
                        op: Op::Raster(raster),
                    });
                }
            }
        }
    }
}

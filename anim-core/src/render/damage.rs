//! Which part of a band has to be drawn again.

use super::Region;
use super::display_list::BandItems;

/// So many items that comparing them all takes time.
const MANY_ITEMS: usize = 32;

/// The columns of a band outside which two lists draw the same.
///
/// Items are paired off in order. A pixel that only paired, equal items reach is drawn from the same
/// items in the same order, so any pairing is right, and a better one only saves work.
pub(super) fn damage(old: BandItems, new: BandItems, band: Region) -> Option<Region> {
    let same = |before: usize, now: usize| old.get(before).draws_same_as(new.get(now), band);
    let shorter = old.len().min(new.len());
    let head = (0..shorter).take_while(|&index| same(index, index)).count();
    let tail = (1..=shorter - head).take_while(|back| same(old.len() - back, new.len() - back));
    let tail = tail.count();

    let mut dirty: Option<Region> = None;
    for index in head..old.len().max(new.len()) - tail {
        if index < shorter - tail && same(index, index) {
            continue;
        }
        for items in [old, new] {
            if index < items.len() - tail {
                let region = items.get(index).region;
                dirty = Some(dirty.map_or(region, |dirty| dirty.union(region)));
            }
        }
        // Looking for the last few columns would cost more than drawing them.
        if dirty.is_some_and(|dirty| dirty.width() * 8 >= band.width() * 7) && shorter > MANY_ITEMS
        {
            return Some(band);
        }
    }
    Some(Region::new(dirty?.columns(), band.rows()))
}

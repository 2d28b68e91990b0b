//! Sharing bands among threads.

use std::num::NonZero;
use std::sync::{Mutex, PoisonError};

use fearless_simd::Level;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::band::Scratch;
use super::{BAND_HEIGHT, Band};
use crate::limits::MAX_SIDE;
use crate::render::Region;

/// About as much work as an item takes, counted in redrawn pixels.
const ITEM_WORK: usize = 400;
/// Less work than this is done before another thread has woken.
const WORK_FOR_A_THREAD: usize = 200_000;

pub(in crate::render) struct WorkerPool {
    pub level: Level,
    /// `None` for one on each core.
    threads: Option<NonZero<usize>>,
    /// The threads besides the caller's. They start with the first frame that is worth them.
    pool: Option<Option<ThreadPool>>,
    scratches: Vec<Scratch>,
}

impl WorkerPool {
    pub fn new(threads: Option<NonZero<usize>>) -> Self {
        Self { level: Level::new(), threads, pool: None, scratches: Vec::new() }
    }

    /// Gives the box around the pixels that changed.
    pub fn paint(&mut self, bands: Vec<Band>) -> Option<Region> {
        let work =
            |band: &Band| band.dirty.columns().len() * BAND_HEIGHT + band.items.len() * ITEM_WORK;
        let useful_threads =
            (bands.iter().map(work).sum::<usize>() / WORK_FOR_A_THREAD).min(bands.len());
        let pool = if useful_threads > 1 {
            self.pool.get_or_insert_with(|| start(self.threads)).as_ref()
        } else {
            None
        };
        let helpers = pool.map_or(0, |pool| pool.current_num_threads().min(useful_threads - 1));
        self.scratches.resize_with(self.scratches.len().max(helpers + 1), Scratch::default);

        let level = self.level;
        let shared = Mutex::new((bands.into_iter(), None));
        let work_at = |scratch: &mut Scratch| {
            let mut last_change = None;
            loop {
                let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);
                let (bands, changed) = &mut *shared;
                *changed = [*changed, last_change].into_iter().flatten().reduce(Region::union);
                let Some(band) = bands.next() else { return };
                drop(shared);
                last_change = scratch.paint(level, band);
            }
        };
        let (own, others) = self.scratches.split_at_mut(1);
        match pool {
            Some(pool) => pool.in_place_scope(|scope| {
                others[..helpers].iter_mut().for_each(|scratch| scope.spawn(|_| work_at(scratch)));
                work_at(&mut own[0]);
            }),
            None => work_at(&mut own[0]),
        }
        shared.into_inner().unwrap_or_else(PoisonError::into_inner).1
    }
}

/// `None` if one thread is asked for, or no more are to be had.
fn start(threads: Option<NonZero<usize>>) -> Option<ThreadPool> {
    let threads = threads.or_else(|| std::thread::available_parallelism().ok())?;
    let helpers = NonZero::new(threads.get().min(MAX_SIDE as usize / BAND_HEIGHT) - 1)?;
    let named = ThreadPoolBuilder::new().thread_name(|index| format!("anim-draw-{index}"));
    named.num_threads(helpers.get()).build().ok()
}

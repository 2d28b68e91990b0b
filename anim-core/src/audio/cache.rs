//! What has been decoded lately, within one budget for all files, and the decoders that are under way.
//!
//! The lock is never held while anything is decoded, so a device's thread does not wait for another.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::decoder::{Decoder, Planes};
use crate::validation;

const KEPT_BYTES: usize = 32 << 20;
/// Each may hold a file open.
const KEPT_DECODERS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ChunkId {
    pub file: u64,
    pub number: usize,
}

#[derive(Default)]
pub(super) struct Cache {
    chunks: FxHashMap<ChunkId, Entry>,
    oldest_first: VecDeque<ChunkId>,
    bytes: usize,
    /// Each with the chunk that it has come to, oldest first.
    decoders: VecDeque<(ChunkId, Decoder)>,
}

struct Entry {
    planes: Arc<Planes>,
    /// It then gets a second chance.
    is_used: bool,
}

fn bytes_of(planes: &Planes) -> usize {
    planes.iter().map(|plane| size_of_val(plane.as_slice())).sum()
}

impl Cache {
    pub fn lock() -> MutexGuard<'static, Self> {
        static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
        CACHE.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&mut self, id: ChunkId) -> Option<Arc<Planes>> {
        let entry = self.chunks.get_mut(&id)?;
        entry.is_used = true;
        Some(Arc::clone(&entry.planes))
    }

    pub fn insert(&mut self, id: ChunkId, planes: Arc<Planes>) {
        let bytes = bytes_of(&planes);
        if self.chunks.insert(id, Entry { planes, is_used: true }).is_none() {
            self.bytes += bytes;
            self.oldest_first.push_back(id);
        }
        while self.bytes > KEPT_BYTES
            && let Some(oldest) = self.oldest_first.pop_front()
            && let Some(entry) = self.chunks.get_mut(&oldest)
        {
            if std::mem::take(&mut entry.is_used) {
                self.oldest_first.push_back(oldest);
            } else {
                self.bytes -= bytes_of(&entry.planes);
                self.chunks.remove(&oldest);
            }
        }
        if validation::is_due(id.number as u64, self.chunks.len()) {
            self.validate();
        }
    }

    /// Panics unless each chunk is queued once, and counted within the budget.
    fn validate(&self) {
        assert_eq!(self.oldest_first.len(), self.chunks.len());
        let bytes = self.oldest_first.iter().map(|id| bytes_of(&self.chunks[id].planes));
        assert_eq!(bytes.sum::<usize>(), self.bytes);
        assert!(self.bytes <= KEPT_BYTES);
    }

    /// The nearest that has not gone past a chunk, with the number that it has come to.
    pub fn take_decoder(&mut self, id: ChunkId) -> Option<(usize, Decoder)> {
        let before = self
            .decoders
            .iter()
            .enumerate()
            .filter(|(_, (at, _))| at.file == id.file && at.number <= id.number);
        let (index, _) = before.max_by_key(|(_, (at, _))| at.number)?;
        self.decoders.remove(index).map(|(at, decoder)| (at.number, decoder))
    }

    pub fn keep_decoder(&mut self, next: ChunkId, decoder: Decoder) {
        if self.decoders.len() == KEPT_DECODERS {
            self.decoders.pop_front();
        }
        self.decoders.push_back((next, decoder));
    }
}

//! Many lists that share one store of blocks, so that an emptied list keeps no memory.

use crate::value::{LongVec, prefetch};

const BLOCK: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Chain {
    first: u32,
    last: u32,
    len: u32,
}

impl Chain {
    pub const EMPTY: Self = Self { first: 0, last: 0, len: 0 };
}

#[derive(Clone)]
pub(super) struct Chains<T> {
    blocks: LongVec<[T; BLOCK]>,
    /// For each block, the one that follows it in its chain.
    next: Vec<u32>,
    free: Vec<u32>,
    len: usize,
}

impl<T> Default for Chains<T> {
    fn default() -> Self {
        Self { blocks: LongVec::default(), next: Vec::new(), free: Vec::new(), len: 0 }
    }
}

impl<T: Copy> Chains<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn push(&mut self, chain: &mut Chain, item: T) {
        let place = chain.len as usize % BLOCK;
        if place == 0 {
            self.lengthen(chain, item);
        }
        self.blocks[chain.last as usize][place] = item;
        chain.len += 1;
        self.len += 1;
    }

    #[inline(never)]
    fn lengthen(&mut self, chain: &mut Chain, filler: T) {
        let block = self.free.pop().unwrap_or_else(|| {
            self.blocks.push([filler; BLOCK]);
            self.next.push(0);
            self.next.len() as u32 - 1
        });
        if chain.len == 0 {
            chain.first = block;
        } else {
            self.next[chain.last as usize] = block;
        }
        chain.last = block;
        prefetch(&self.blocks, block as usize);
    }

    /// Empties a chain, and appends its items, oldest first.
    pub fn drain(&mut self, chain: &mut Chain, items: &mut Vec<T>) {
        let Chain { first: mut block, len, .. } = std::mem::replace(chain, Chain::EMPTY);
        self.len -= len as usize;
        for done in (0..len as usize).step_by(BLOCK) {
            let next = self.next[block as usize];
            prefetch(&self.blocks, next as usize);
            items.extend_from_slice(&self.blocks[block as usize][..BLOCK.min(len as usize - done)]);
            self.free.push(block);
            block = next;
        }
    }
}

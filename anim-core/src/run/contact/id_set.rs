use crate::scene::NodeId;
use crate::value::bits;

/// Shapes, which it gives back in the order that they lie in memory.
#[derive(Clone, Default)]
pub(super) struct IdSet {
    /// A bit for each slot of the scene.
    words: Vec<u64>,
    /// A bit for each word that is not zero.
    summary: Vec<u64>,
}

impl IdSet {
    #[inline]
    pub fn insert(&mut self, id: NodeId) {
        let word = id.index() / 64;
        if self.words.len() <= word {
            self.grow(word + 1);
        }
        self.words[word] |= 1 << (id.index() % 64);
        self.summary[word / 64] |= 1 << (word % 64);
    }

    #[cold]
    fn grow(&mut self, words: usize) {
        self.words.resize(words, 0);
        self.summary.resize(words.div_ceil(64), 0);
    }

    pub fn drain_into(&mut self, ids: &mut Vec<NodeId>) {
        for (index, summary) in self.summary.iter_mut().enumerate() {
            for word in bits(std::mem::take(summary)).map(|bit| 64 * index + bit) {
                let set = std::mem::take(&mut self.words[word]);
                ids.extend(bits(set).map(|bit| NodeId((64 * word + bit) as u32)));
            }
        }
    }
}

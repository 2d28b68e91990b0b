use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// Gives the least item first. Items mostly come in order, and those cost no more than in a plain queue.
#[derive(Clone)]
pub(in crate::run) struct SortedQueue<T> {
    in_order: VecDeque<T>,
    others: BinaryHeap<Reverse<T>>,
}

impl<T: Ord> Default for SortedQueue<T> {
    fn default() -> Self {
        Self { in_order: VecDeque::new(), others: BinaryHeap::default() }
    }
}

impl<T: Copy + Ord> SortedQueue<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.in_order.len() + self.others.len()
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        if self.in_order.back().is_none_or(|&last| last <= item) {
            self.in_order.push_back(item);
        } else {
            self.others.push(Reverse(item));
        }
    }

    /// They must be in order, and none less than any that is here.
    pub(super) fn append(&mut self, items: &mut Vec<T>) {
        self.in_order.extend(items.iter());
        items.clear();
    }

    #[inline]
    fn is_another_first(&self) -> bool {
        let is_first =
            |Reverse(other): &Reverse<T>| self.in_order.front().is_none_or(|first| other < first);
        self.others.peek().is_some_and(is_first)
    }

    #[inline]
    pub fn peek(&self) -> Option<&T> {
        if self.is_another_first() {
            self.others.peek().map(|other| &other.0)
        } else {
            self.in_order.front()
        }
    }

    /// The item this many places after the first, not counting those that came out of order.
    #[inline]
    pub fn ahead(&self, places: usize) -> Option<&T> {
        self.in_order.get(places)
    }

    /// In no order.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.in_order.iter().chain(self.others.iter().map(|other| &other.0))
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        if self.is_another_first() {
            self.others.pop().map(|other| other.0)
        } else {
            self.in_order.pop_front()
        }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        self.in_order.retain(&mut keep);
        self.others.retain(|other| keep(&other.0));
    }
}

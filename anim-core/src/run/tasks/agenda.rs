use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// Gives the least item first. Items mostly come in order, and those cost no more than in a plain queue.
#[derive(Clone)]
pub(super) struct Agenda<T> {
    in_order: VecDeque<T>,
    others: BinaryHeap<Reverse<T>>,
}

impl<T: Copy + Ord> Agenda<T> {
    pub fn new() -> Self {
        Self { in_order: VecDeque::new(), others: BinaryHeap::new() }
    }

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

    #[inline]
    pub fn peek(&self) -> Option<T> {
        let other = self.others.peek().map(|&Reverse(item)| item);
        match (self.in_order.front().copied(), other) {
            (Some(one), Some(other)) => Some(one.min(other)),
            (one, other) => one.or(other),
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        let least = self.peek()?;
        if self.in_order.front() == Some(&least) {
            self.in_order.pop_front();
        } else {
            self.others.pop();
        }
        Some(least)
    }

    pub fn retain(&mut self, keep: impl Fn(T) -> bool) {
        self.in_order.retain(|&item| keep(item));
        self.others.retain(|&Reverse(item)| keep(item));
    }
}

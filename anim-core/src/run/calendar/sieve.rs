use crate::value::bits;

/// Tells the items that still count from those that have lapsed.
pub(in crate::run) trait Sieve<T: Copy> {
    fn keeps(&self, item: &T) -> bool;

    /// Starts to bring into the cache what [`keeps`](Self::keeps) will read.
    fn prefetch(&self, _item: &T) {}

    /// Is told of each item that is dropped.
    fn discard(&mut self, _item: &T) {}

    /// Which are kept cannot be foreseen, and may take a wait for memory to tell. So all of a run are
    /// asked about first, with no branch, and their waits overlap.
    #[inline]
    fn sift(&mut self, items: &mut Vec<T>) {
        let mut kept = 0;
        for first in (0..items.len()).step_by(64) {
            let run = &items[first..items.len().min(first + 64)];
            items.iter().skip(first + 64).take(64).for_each(|later| self.prefetch(later));
            let marks =
                run.iter().rev().fold(0, |marks, item| marks << 1 | u64::from(self.keeps(item)));
            bits(!marks & u64::MAX >> (64 - run.len())).for_each(|index| self.discard(&run[index]));
            for index in bits(marks) {
                items[kept] = items[first + index];
                kept += 1;
            }
        }
        items.truncate(kept);
    }
}

impl<T: Copy, F: Fn(&T) -> bool> Sieve<T> for F {
    #[inline]
    fn keeps(&self, item: &T) -> bool {
        self(item)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct NoMultiples {
        of: u32,
        discarded: Vec<u32>,
    }

    impl Sieve<u32> for NoMultiples {
        fn keeps(&self, number: &u32) -> bool {
            !number.is_multiple_of(self.of)
        }

        fn discard(&mut self, number: &u32) {
            self.discarded.push(*number);
        }
    }

    #[test]
    fn each_item_is_kept_in_its_order_or_discarded_once() {
        for (len, of) in (0..200).flat_map(|len| [1, 2, 7, 64, 1000].map(|of| (len, of))) {
            let (mut items, mut sieve) =
                ((1..=len).collect(), NoMultiples { of, discarded: vec![] });
            sieve.sift(&mut items);
            assert_eq!((items, sieve.discarded), (1..=len).partition(|number| number % of != 0));
        }
    }
}

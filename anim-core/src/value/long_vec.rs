//! A vector that may grow to many megabytes, and is read in no order.

use std::ops::{Deref, DerefMut};

const HUGE_PAGE: usize = 2 << 20;

/// Once it is large it asks for huge pages. With small ones, nearly every read of a large scene would
/// first have to look up its page.
#[derive(Debug)]
pub(crate) struct LongVec<T>(Vec<T>);

impl<T> LongVec<T> {
    /// Twice the size of a page is sure to hold a whole one.
    fn gains_from_huge_pages(capacity: usize) -> bool {
        cfg!(target_os = "linux") && capacity.saturating_mul(size_of::<T>()) >= 2 * HUGE_PAGE
    }

    fn with_capacity(capacity: usize) -> Self {
        let mut items = Vec::with_capacity(capacity);
        if Self::gains_from_huge_pages(capacity) {
            ask_for_huge_pages(items.spare_capacity_mut());
        }
        Self(items)
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        if self.0.len() == self.0.capacity() {
            self.make_room(self.0.len() + 1);
        }
        self.0.push(item);
    }

    /// It never gets shorter.
    #[inline]
    pub fn lengthen_to(&mut self, len: usize)
    where
        T: Default,
    {
        if len > self.0.capacity() {
            self.make_room(len);
        }
        self.0.resize_with(len.max(self.0.len()), T::default);
    }

    #[cold]
    fn make_room(&mut self, len: usize) {
        let capacity = len.max(2 * self.0.capacity());
        if !Self::gains_from_huge_pages(capacity) {
            return self.0.reserve(len - self.0.len());
        }
        // The kind of a page is settled when it is first written, so the items move after the request.
        let mut larger = Self::with_capacity(capacity);
        larger.0.append(&mut self.0);
        *self = larger;
    }
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "there is no safe way to ask; docs/performance.md has the gain")]
fn ask_for_huge_pages<T>(room: &mut [T]) {
    let (start, size) = (room.as_mut_ptr().cast::<u8>(), size_of_val(room));
    let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
    let size = size.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    let (start, advice) = (start.wrapping_add(skipped).cast(), rustix::mm::Advice::LinuxHugepage);
    // SAFETY: the range lies within `room`, and this advice changes no byte of it. A refusal costs only speed.
    _ = unsafe { rustix::mm::madvise(start, size, advice) };
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_room: &mut [T]) {}

impl<T> Default for LongVec<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Clone for LongVec<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::with_capacity(self.len());
        copy.0.extend_from_slice(self);
        copy
    }
}

impl<T> FromIterator<T> for LongVec<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items = items.into_iter();
        let mut all = Self::with_capacity(items.size_hint().0);
        all.0.extend(items);
        all
    }
}

impl<T> Deref for LongVec<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for LongVec<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEN: usize = 2 * HUGE_PAGE;

    fn grown() -> LongVec<u32> {
        let mut items = LongVec::default();
        (0..LEN as u32 / 2).for_each(|number| items.push(number));
        items.lengthen_to(LEN);
        items.lengthen_to(1);
        items
    }

    #[test]
    fn growing_and_cloning_keep_the_items() {
        let expected = || (0..LEN as u32 / 2).chain(std::iter::repeat_n(0, LEN / 2));
        for items in [grown(), grown().clone(), expected().collect()] {
            assert!(items.iter().copied().eq(expected()));
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn linux_is_asked_for_huge_pages_if_it_has_them() {
        let items = grown();
        let middle = std::ptr::from_ref(&items[LEN / 2]).addr();
        let is_mapping_of_middle = |line: &str| {
            let range = line.split(' ').next().and_then(|range| range.split_once('-'));
            let address = |hex| usize::from_str_radix(hex, 16).unwrap_or(0);
            range.is_some_and(|(from, to)| (address(from)..address(to)).contains(&middle))
        };
        let maps = std::fs::read_to_string("/proc/self/smaps").unwrap();
        let mut lines = maps.lines().skip_while(|line| !is_mapping_of_middle(line));
        let flags = lines.find(|line| line.starts_with("VmFlags:")).unwrap();
        let has_them = std::fs::read_to_string("/proc/meminfo").unwrap().contains("AnonHugePages");
        assert_eq!(flags.split(' ').any(|flag| flag == "hg"), has_them, "{flags}");
    }
}

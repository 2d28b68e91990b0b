const CACHE_LINE: usize = 64;

/// Starts to bring all of an item into the cache, and does not wait for it. Any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    prefetch_at(items.as_ptr().wrapping_add(index));
}

#[inline(always)]
pub(crate) fn prefetch_first_line<T>(items: &[T], index: usize) {
    prefetch_at(items.as_ptr().wrapping_add(index).cast::<u8>());
}

/// The start of a value in an `Rc` or an `Arc`, and the two counts that lie before it.
#[inline(always)]
pub(crate) fn prefetch_counted<T: ?Sized>(value: *const T) {
    prefetch_at(value.cast::<usize>().wrapping_sub(2).cast::<[usize; 4]>());
}

#[inline(always)]
pub(crate) fn prefetch_at<T>(item: *const T) {
    // The library takes one line of one item, so each line is named as a byte past an empty slice.
    let origin: &[u8] = &[];
    let start = item.addr().wrapping_sub(origin.as_ptr().addr());
    let span = size_of::<T>() + CACHE_LINE.saturating_sub(align_of::<T>());
    for line in 0..span.div_ceil(CACHE_LINE) {
        prefetch_index::prefetch_index(origin, start.wrapping_add(line * CACHE_LINE));
    }
}

//! When the validators run. Each recomputes a cache or an index from scratch, and panics if it differs.

/// A check costs as much as the whole state, so above this size only some frames get one.
const SIZE_CHECKED_EACH_FRAME: usize = 500;

/// For a state of this many shapes and tasks.
pub(crate) fn is_due(frame: u64, size: usize) -> bool {
    cfg!(any(test, all(debug_assertions, feature = "validate")))
        && frame.is_multiple_of(1 + (size / SIZE_CHECKED_EACH_FRAME) as u64)
}

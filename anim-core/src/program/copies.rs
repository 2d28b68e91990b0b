//! How a run hears that a kept closure has used its copy of a variable.
//!
//! Such a closure is plain Rust, and may be called from anywhere with no run at hand. So it leaves a
//! receipt with the thread, which the run takes before a variable changes and when an expression ends.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use super::fault;
use crate::Location;

/// Says when a variable was copied. It is plain data, so the closure stays `Copy` and `Send`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CopyReceipt {
    pub(crate) version: VariableVersion,
    pub(crate) location: Location,
}

/// One variable as it was at one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct VariableVersion {
    /// Tells it from others that have had its slot.
    pub serial: u64,
    pub slot: u32,
    /// The id of its name, which tells it from those of other animations.
    pub name: u64,
    pub writes: u64,
    /// Its value, if that is small and of a type that can be compared.
    pub bits: Option<[u64; 2]>,
}

thread_local! {
    static USED: RefCell<BTreeSet<CopyReceipt>> = const { RefCell::new(BTreeSet::new()) };
    /// Every expression asks, and this is quicker to reach than a value with a destructor.
    static IS_ANY_USED: Cell<bool> = const { Cell::new(false) };
}

impl CopyReceipt {
    /// For each call of the closure. It does nothing outside a run.
    pub fn note_use(self) {
        if fault::is_catching() {
            USED.with_borrow_mut(|used| used.insert(self));
            IS_ANY_USED.set(true);
        }
    }

    #[inline]
    pub(crate) fn is_any_used() -> bool {
        IS_ANY_USED.get()
    }

    pub(crate) fn take_used() -> BTreeSet<Self> {
        IS_ANY_USED.set(false);
        USED.take()
    }
}

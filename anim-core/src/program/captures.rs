//! The values that a script's closures have taken along from Rust, such as its parameters.
//!
//! A bind outlives its script, and its closure may hold the very shape that it drives. To free that
//! shape, the run must know which handles are there, and whether anything but binds can reach them.

use std::any::Any;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

use crate::scene::tally::{Tallied, handles_in};

/// Each expression that can reach them has one reference to this.
#[derive(Debug, Default)]
pub(crate) struct Captures(RefCell<Vec<Captured>>);

#[derive(Debug)]
struct Captured {
    value: Weak<dyn Any>,
    /// The references that the expressions have.
    uses: usize,
}

impl Captures {
    pub fn note(&self, value: Weak<dyn Any>) {
        let mut all = self.0.borrow_mut();
        match all.iter_mut().find(|known| known.value.ptr_eq(&value)) {
            Some(known) => known.uses += 1,
            None => all.push(Captured { value, uses: 1 }),
        }
    }

    /// Without those of a value that a kept closure shares, as that may be anywhere.
    pub fn handles(&self) -> Vec<Tallied> {
        let all = self.0.borrow();
        let unshared = all.iter().filter(|captured| captured.value.strong_count() == captured.uses);
        let values = unshared.filter_map(|captured| captured.value.upgrade());
        values.flat_map(|value| handles_in(&*value)).collect()
    }
}

/// Stands for the reference that the expression of one `bind` has. The command has a clone, and so has
/// each bind that it has started.
#[derive(Clone, Debug)]
pub(crate) struct Claim(pub Rc<Weak<Captures>>);

impl Claim {
    pub fn is_empty(&self) -> bool {
        self.0.upgrade().is_none_or(|captures| captures.0.borrow().is_empty())
    }
}

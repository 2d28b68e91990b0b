//! The shapes that a script's closures have taken along from Rust, such as its parameters.
//!
//! A bind outlives its script, and its closure may hold the very shape that it drives. To free that
//! shape, the run must know which handles are there, and whether anything but binds can reach them.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use crate::scene::tally::Tallied;

/// Each expression that can reach them has one reference to this.
#[derive(Debug, Default)]
pub(crate) struct Captures(pub RefCell<Vec<Tallied>>);

/// Stands for the reference that the expression of one `bind` has. The command has a clone, and so has
/// each bind that it has started.
#[derive(Clone, Debug)]
pub(crate) struct Claim(pub Rc<Weak<Captures>>);

impl Claim {
    pub fn is_empty(&self) -> bool {
        self.0.upgrade().is_none_or(|captures| captures.0.borrow().is_empty())
    }
}

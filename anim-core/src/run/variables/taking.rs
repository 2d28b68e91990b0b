//! Whether a compiled loop can keep a variable's value to itself.

use super::{Scope, Variables};
use crate::value::Moment;

impl Variables {
    pub fn can_take(&mut self, variable: Scope, is_changed: bool, now: Moment) -> bool {
        if self.is_bound(variable) {
            return false;
        }
        if self.slots[variable].tweens.is_none() {
            return true;
        }
        // An assignment ends a tween. And a loop that reads a few items of a list must not pay for the
        // tweens of all the others.
        !is_changed && self.read_item(variable, Some(0), now).is_ok_and(|list| list.is_all_current)
    }
}

//! Telling whether a variable has changed since some earlier time.

use std::any::Any;

use super::{Scope, Variables};
use crate::program::{Name, VariableVersion};
use crate::value::{Color, Moment, Vec2};

impl Variables {
    pub fn version(&mut self, variable: Scope, at: Moment) -> VariableVersion {
        // Reading a list would evaluate all its tweens.
        let is_small = self.slots[variable].value.as_deref().and_then(bits).is_some();
        let value = is_small.then(|| self.read(variable, at).ok()).flatten();
        let own = &self.slots[variable];
        VariableVersion {
            serial: own.serial,
            slot: variable.0,
            name: own.name.id,
            writes: own.writes,
            bits: value.as_deref().and_then(bits),
        }
    }

    /// Its name, if it still exists and has changed. A value that cannot be compared has changed once
    /// it is written to.
    pub fn changed_since(&mut self, old: VariableVersion, at: Moment) -> Option<Name> {
        let variable = Scope(old.slot);
        let own = self.slots.get(variable)?;
        let name = Some(own.name).filter(|name| (own.serial, name.id) == (old.serial, old.name))?;
        let new = self.version(variable, at);
        let has_changed = match (old.bits, new.bits) {
            (Some(old), Some(new)) => old != new,
            _ => old.writes != new.writes,
        };
        has_changed.then_some(name)
    }
}

fn bits(value: &dyn Any) -> Option<[u64; 2]> {
    let number = value.downcast_ref::<f64>().map(|number| [number.to_bits(), 0]);
    let vector = || value.downcast_ref().map(|Vec2 { x, y }| [x.to_bits(), y.to_bits()]);
    let color = || {
        let &Color { r, g, b, a } = value.downcast_ref()?;
        Some([u32::from_be_bytes([r, g, b, a]).into(), 0])
    };
    let bool = || value.downcast_ref::<bool>().map(|&bool| [bool.into(), 0]);
    number.or_else(vector).or_else(color).or_else(bool)
}

//! The data of the commands that bind a variable, and that end a bind.

use std::any::{Any, TypeId};
use std::cell::OnceCell;
use std::rc::Rc;

use super::{Claim, Expr, Slot, Stored};

/// The data of a `bind` of a variable or a part of one: that, and the expression that it follows.
#[derive(Clone, Debug)]
pub struct VariableBinding {
    pub(crate) slot: Expr<Slot>,
    pub(crate) value: Expr<Stored>,
    pub(crate) part_type: PartType,
    pub(crate) claim: OnceCell<Claim>,
}

/// The data of an `unbind`: a property, a variable or a part of one.
#[derive(Clone, Debug)]
pub struct Unbinding {
    pub(crate) slot: Expr<Slot>,
}

/// The type of what is bound, for writing it without knowing that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PartType {
    pub id: TypeId,
    pub store: fn(&mut dyn Any, Stored),
}

impl PartType {
    pub fn of<T: Clone + 'static>() -> Self {
        let store = |part: &mut dyn Any, value: Stored| {
            if let (Some(part), Ok(value)) = (part.downcast_mut::<T>(), value.downcast()) {
                *part = Rc::unwrap_or_clone(value);
            }
        };
        Self { id: TypeId::of::<T>(), store }
    }
}

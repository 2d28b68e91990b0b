//! Printing a value of a user's type, which the engine holds only as `dyn Any`.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::{PoisonError, RwLock};

type AsDebug = fn(&dyn Any) -> Option<&dyn Debug>;

static KNOWN: RwLock<BTreeMap<TypeId, AsDebug>> = RwLock::new(BTreeMap::new());

/// Lets [`as_debug`] know of a type. The macros call it for each type that they find is `Debug`.
pub(crate) fn register_debug<T: Debug + 'static>() {
    let as_debug: AsDebug = |value| Some(value.downcast_ref::<T>()?);
    KNOWN.write().unwrap_or_else(PoisonError::into_inner).insert(TypeId::of::<T>(), as_debug);
}

pub(crate) fn as_debug(value: &dyn Any) -> Option<&dyn Debug> {
    KNOWN.read().unwrap_or_else(PoisonError::into_inner).get(&value.type_id())?(value)
}

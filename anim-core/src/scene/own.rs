//! The properties that users declare with `properties!`. Each is `sparse`, and may have any type.

use std::any::Any;
use std::fmt;
use std::rc::Rc;
use std::sync::{Arc, PoisonError, RwLock};

use super::{Axes, Node, Prop, Property, Value};
use crate::value::{Vec2, as_debug};

/// A type that a property of your own may have.
#[diagnostic::on_unimplemented(
    message = "a property cannot be a `{Self}`",
    label = "its type must be `Clone + Send + Sync + 'static`"
)]
pub trait OwnType: Any + Clone + Send + Sync {}

#[diagnostic::do_not_recommend]
impl<T: Any + Clone + Send + Sync> OwnType for T {}

/// Numbers follow the order of first use, so nothing that users see may depend on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OwnId {
    number: u16,
    pub(super) is_vector: bool,
}

pub(super) struct Row {
    pub name: &'static str,
    default: Value,
    pub to_value: fn(&dyn Any) -> Option<Value>,
    pub to_shared: fn(&Value) -> Option<Rc<dyn Any>>,
}

static ROWS: RwLock<Vec<&'static Row>> = RwLock::new(Vec::new());

impl OwnId {
    pub(super) fn row(self) -> &'static Row {
        ROWS.read().unwrap_or_else(PoisonError::into_inner)[usize::from(self.number)]
    }

    pub(super) fn get(self, node: &Node) -> Value {
        node.sparse.value(Prop::Own(self)).unwrap_or_else(|| &self.row().default).clone()
    }

    /// Unlike those that are drawn, its numbers need not be finite.
    pub(super) fn set(self, node: &mut Node, axes: Axes, value: Value) {
        let old = (axes != Axes::Both).then(|| self.get(node));
        let whole = match (old, value) {
            (Some(Value::Vector(old)), Value::Vector(new)) => axes.merge(old, new).into(),
            (Some(Value::Vector(old)), Value::Number(half)) => {
                axes.merge(old, Vec2::new(half, half)).into()
            }
            // No two shapes share one, or its handles could not be told to be of either.
            (_, Value::Own(shared)) if Arc::strong_count(&shared.0) > 1 => {
                (self.row().to_value)(&*shared.0).unwrap_or(Value::Own(shared))
            }
            (_, value) => value,
        };
        node.sparse.set(Prop::Own(self), whole);
    }
}

/// For each row of a `properties!`, once.
pub fn register<T: OwnType>(name: &'static str, default: T) -> Property<T> {
    let default = to_value(default);
    let is_vector = matches!(default, Value::Vector(_));
    let row = Box::leak(Box::new(Row {
        name,
        default,
        to_value: |value| value.downcast_ref().cloned().map(to_value::<T>),
        to_shared: |value| Some(Rc::new(from_value::<T>(value)?)),
    }));
    let mut rows = ROWS.write().unwrap_or_else(PoisonError::into_inner);
    let number = u16::try_from(rows.len()).expect("a program declares under 65,536 properties");
    rows.push(row);
    Property::new(Prop::Own(OwnId { number, is_vector }))
}

/// The language's types keep their own form, in which they can be tweened.
pub fn to_value<T: OwnType>(value: T) -> Value {
    Value::from_any(&value).unwrap_or_else(|| Value::Own(OwnValue(Arc::new(value))))
}

pub fn from_value<T: Any + Clone>(value: &Value) -> Option<T> {
    value.as_any().downcast_ref().cloned()
}

/// A value of a type that no built-in property has.
#[derive(Clone)]
pub struct OwnValue(pub(super) Arc<dyn Any + Send + Sync>);

impl PartialEq for OwnValue {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for OwnValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match as_debug(&*self.0) {
            Some(value) => value.fmt(f),
            None => f.write_str("…"),
        }
    }
}

/// A property that `properties!` has declared, whatever its type.
#[derive(Clone, Copy)]
pub struct OwnProperty(pub(crate) Prop);

impl<T> From<Property<T>> for OwnProperty {
    fn from(property: Property<T>) -> Self {
        Self(property.prop)
    }
}

impl fmt::Debug for OwnProperty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

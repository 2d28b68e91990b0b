//! The types that properties have.

use std::any::Any;
use std::rc::Rc;

// A row of the schema may name any type of these two.
use super::*;
use crate::value::*;
use crate::{Error, Result};

/// A type that some [`Property`](super::Property) has. Other crates cannot add to them.
pub trait PropertyValue: Clone + 'static + Into<Value> + TryFrom<Value> {}

macro_rules! declare {
    (types { $($variant:ident($type:ty) $description:literal;)* } $($rest:tt)*) => {
        /// The value of any property.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Value {
            $($variant($type),)*
            Own(own::OwnValue),
        }

        impl Value {
            /// A type of the user's stays wrapped, since only its property knows it.
            pub(crate) fn into_shared(self) -> Rc<dyn Any> {
                match self {
                    $(Self::$variant(value) => Rc::new(value),)*
                    Self::Own(value) => Rc::new(value),
                }
            }

            pub(crate) fn as_any(&self) -> &dyn Any {
                match self {
                    $(Self::$variant(value) => value,)*
                    Self::Own(value) => &*value.0,
                }
            }

            /// Does nothing to a place of another type.
            pub(crate) fn store_in(self, place: &mut dyn Any) {
                match self {
                    $(Self::$variant(value) => {
                        if let Some(place) = place.downcast_mut() {
                            *place = value;
                        }
                    })*
                    Self::Own(_) => {}
                }
            }

            pub(crate) fn from_any(value: &dyn Any) -> Option<Self> {
                None$(.or_else(|| value.downcast_ref::<$type>().cloned().map(Self::$variant)))*
            }

            /// As Rust would print what it holds.
            pub(crate) fn debug_text(&self) -> String {
                match self {
                    $(Self::$variant(value) => format!("{value:?}"),)*
                    Self::Own(value) => format!("{value:?}"),
                }
            }
        }

        $(
            impl PropertyValue for $type {}

            impl From<$type> for Value {
                #[inline]
                fn from(value: $type) -> Self {
                    Self::$variant(value)
                }
            }

            impl TryFrom<Value> for $type {
                type Error = Error;

                #[inline]
                fn try_from(value: Value) -> Result<Self> {
                    match value {
                        Value::$variant(value) => Ok(value),
                        other => Err(other.wrong_type()),
                    }
                }
            }
        )*
    };
}
crate::__with_schema!([declare]);

impl Value {
    #[cold]
    pub(super) fn wrong_type(&self) -> Error {
        Error::program(format!("{self:?} has the wrong type for this property"))
    }
}

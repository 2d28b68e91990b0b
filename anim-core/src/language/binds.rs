//! `bind`, whose `a.b` may be a property of a shape or a field of a variable.

use std::any::Any;

// A row of the schema may name any public type.
use crate::*;

pub fn bind_variable<T: Clone + 'static>(place: Expr<Place<T>>, value: Expr<T>) -> Command {
    Command::bind_variable::<T>(place, value)
}

/// In a long story the type is not yet inferred here, so autoref cannot choose.
pub fn bind_field<T: Clone + 'static>(place: Expr<Place<T>>, value: Expr<T>) -> Command {
    with_type_of_a_property(&place, &value).unwrap_or_else(|| bind_variable(place, value))
}

macro_rules! declare {
    (types { $($variant:ident($type:ty) $description:literal;)* } $($rest:tt)*) => {
        fn with_type_of_a_property(place: &dyn Any, value: &dyn Any) -> Option<Command> {
            None$(.or_else(|| {
                let place = place.downcast_ref::<Expr<Place<$type>>>()?.clone();
                Some(Command::bind(place, value.downcast_ref::<Expr<$type>>()?.clone()))
            }))*
        }
    };
}
crate::__with_schema! { [declare] }

//! A type for the name of each property in the schema, so that a name can be an argument.

#![expect(non_camel_case_types)]

use crate::*;

/// The name of a property. `Holder` has one field of that name, so that `.name` can follow a shape's
/// holder and any other value alike.
pub trait PropertyName {
    type Value: PropertyValue;
    type Holder;
    const PROPERTY: Property<Self::Value>;
    fn hold(value: Self::Value) -> Self::Holder;
}

macro_rules! declare {
    (
        types $types:tt
        kinds $kinds:tt
        properties {$(
            $(#[$doc:meta])*
            $variant:ident $constant:ident $name:ident: $type:ty,
            of $writable:tt $(reads $readable:tt)? { $($storage:tt)* }
        )*}
    ) => {
        $(
            pub struct $name {}

            impl PropertyName for $name {
                type Value = $type;
                type Holder = Holders::$name<$type>;
                const PROPERTY: Property<$type> = prop::$constant;
                fn hold($name: $type) -> Self::Holder {
                    Holders::$name { $name }
                }
            }
        )*

        // In upper case, so that no property's name can clash with it.
        #[expect(non_snake_case)]
        pub mod Holders {
            $(pub struct $name<T> { pub $name: T })*
        }

        /// Stands for a shape where a name is nearly a property's, so that rustc suggests that one.
        #[derive(Debug)]
        pub struct ShapeProperties {
            $($(#[$doc])* pub $name: $type,)*
        }
    };
}
crate::__with_schema! { [declare] }

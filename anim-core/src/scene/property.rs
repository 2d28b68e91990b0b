//! The names of properties, and what the schema says of each.

use std::any::TypeId;
use std::fmt;
use std::marker::PhantomData;

// A row of the schema may name any type of these two.
use super::*;
use crate::value::*;

/// A property whose values have the type `T`. They are all in [`prop`](crate::prop).
pub struct Property<T> {
    pub(crate) prop: Prop,
    value_type: PhantomData<fn() -> T>,
}

impl<T> Property<T> {
    /// The name that it has in an animation.
    pub fn name(self) -> &'static str {
        self.prop.name()
    }
}

impl<T> Clone for Property<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Property<T> {}

impl<T> fmt::Debug for Property<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The part of a schema row that is plain data.
struct Row {
    name: &'static str,
    channel: Channel,
    changes: Aspects,
    needs: Aspects,
    value_type: fn() -> TypeId,
    may_have_halves: bool,
}

macro_rules! channel {
    ($prop:ident half($whole:ident, $axis:ident)) => {
        Channel { prop: Prop::$whole, axes: Axes::$axis }
    };
    ($prop:ident $($storage:tt)*) => {
        Channel { prop: Prop::$prop, axes: Axes::Both }
    };
}

macro_rules! declare {
    (types $types:tt kinds $kinds:tt properties { $(
        $(#[$doc:meta])*
        $variant:ident $constant:ident $name:ident: $type:ty, of $of:tt $(reads $reads:tt)? {
            $storage:ident $(($($arguments:tt)*))? $(= $default:expr)?
            $(, changes [$($changes:ident)*])? $(, needs [$($needs:ident)*])?
            $(, checked_by $check:tt)? $(, has_halves ($has_halves:literal))?
        }
    )* }) => {
        /// A property without its type.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Prop {
            $($variant,)*
            /// How far a `morph` has come. Programs cannot name it.
            MorphProgress,
        }

        impl Prop {
            pub const NAMED: &[Self] = &[$(Self::$variant),*];
        }

        static ROWS: [Row; Prop::NAMED.len() + 1] = [
            $(Row {
                name: stringify!($name),
                channel: channel!($variant $storage $(($($arguments)*))?),
                changes: Aspects::NONE$($(.with(Aspects::$changes))*)?,
                needs: Aspects::NONE$($(.with(Aspects::$needs))*)?,
                value_type: TypeId::of::<$type>,
                may_have_halves: true $(& $has_halves)?,
            },)*
            Row {
                name: "morph",
                channel: channel!(MorphProgress),
                changes: Aspects::NONE,
                needs: Aspects::NONE,
                value_type: TypeId::of::<f64>,
                may_have_halves: false,
            },
        ];

        /// Every property, for programs that are built by hand and for tests.
        pub mod prop {
            use super::*;

            $(
                $(#[$doc])*
                pub const $constant: Property<$type> =
                    Property { prop: Prop::$variant, value_type: PhantomData };
            )*
        }
    };
}
crate::__with_schema!([declare]);

impl Prop {
    #[inline]
    fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    #[inline]
    pub(super) fn changes(self) -> Aspects {
        self.row().changes
    }

    #[inline]
    pub(super) fn needs(self) -> Aspects {
        self.row().needs
    }

    /// Whether it is a vector whose x and y can be driven apart.
    pub fn has_halves(self) -> bool {
        self.row().may_have_halves && (self.row().value_type)() == TypeId::of::<Vec2>()
    }
}

impl From<Prop> for Channel {
    #[inline]
    fn from(prop: Prop) -> Self {
        prop.row().channel
    }
}

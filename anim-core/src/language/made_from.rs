//! The conversions that happen wherever the wanted type is known.

use std::path::PathBuf;

use crate::Error;
use crate::program::fault::raise;
use crate::program::given::Edges;
use crate::program::{Edge, Targets};
use crate::scene::{Arrow, Font, ImageSource, ShapeRef};
use crate::value::{Button, Color, Gradient, Key, Mouse, Paint, Seed, Vec2};

#[diagnostic::on_unimplemented(
    message = "expected `{Self}`, found `{V}`",
    label = "write a `{Self}` here"
)]
pub trait MadeFrom<V> {
    fn made_from(value: V) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T> MadeFrom<T> for T {
    #[inline]
    fn made_from(value: T) -> T {
        value
    }
}

macro_rules! conversions {
    ($($to:ty { $($from:ty => $convert:expr,)* })*) => {
        $($(
            #[diagnostic::do_not_recommend]
            impl MadeFrom<$from> for $to {
                fn made_from(value: $from) -> Self {
                    $convert(value)
                }
            }
        )*)*
    };
}

conversions! {
    f32 { f64 => |number| number as f32, }
    f64 { f32 => f64::from, }
    String { &str => String::from, char => String::from, }
    PathBuf { &str => PathBuf::from, String => PathBuf::from, }
    Paint { Color => Paint::from, Gradient => Paint::from, }
    Color { Paint => |paint: Paint| paint.color(), }
    Option<ShapeRef> { ShapeRef => Some, }
    Button { Key => Button::from, Mouse => Button::from, }
    Seed { u64 => Seed::Fixed, f64 => |number| Seed::Fixed(u64::made_from(number)), }
    Arrow { bool => |has_head| if has_head { Arrow::End } else { Arrow::None }, }
    Vec<f64> { f64 => |length| vec![length], Vec2 => |pair: Vec2| vec![pair.x, pair.y], }
    Targets {
        ShapeRef => Targets::from,
        Edge => Targets::from,
        Edges => Targets::from,
        Vec<ShapeRef> => Targets::from,
        Vec<Edge> => Targets::from,
        Vec<Targets> => Targets::from,
    }
}

#[diagnostic::do_not_recommend]
impl<T, const N: usize> MadeFrom<[T; N]> for Vec<T> {
    fn made_from(array: [T; N]) -> Self {
        array.into()
    }
}

macro_rules! files {
    ($($type:ty)*) => {
        $(
            conversions! {
                $type { &str => <$type>::from_path, String => <$type>::from_path, PathBuf => <$type>::from_path, }
                $type { &'static [u8] => <$type>::from_bytes, Vec<u8> => <$type>::from_bytes, }
            }

            #[diagnostic::do_not_recommend]
            impl<const N: usize> MadeFrom<&'static [u8; N]> for $type {
                fn made_from(bytes: &'static [u8; N]) -> Self {
                    Self::from_bytes(bytes.as_slice())
                }
            }

            #[diagnostic::do_not_recommend]
            impl<const N: usize> MadeFrom<[u8; N]> for $type {
                fn made_from(bytes: [u8; N]) -> Self {
                    Self::from_bytes(bytes.to_vec())
                }
            }
        )*
    };
}
files!(Font ImageSource);

macro_rules! integers {
    ($($type:ident)*) => {
        $(
            #[diagnostic::do_not_recommend]
            impl MadeFrom<f64> for $type {
                #[inline]
                fn made_from(number: f64) -> Self {
                    let whole = number as $type;
                    if whole as f64 != number {
                        does_not_fit(number, stringify!($type));
                    }
                    whole
                }
            }
        )*
    };
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

#[cold]
fn does_not_fit(number: f64, wanted: &str) -> ! {
    let cause = if number.fract() == 0.0 {
        "is out of its range"
    } else {
        "is not a whole number; use `floor` or `round`"
    };
    raise(Error::program(format!("Rust wants a `{wanted}` here, and {number} {cause}")))
}

#[diagnostic::do_not_recommend]
impl<X: MadeFrom<f64>, Y: MadeFrom<f64>> MadeFrom<Vec2> for (X, Y) {
    fn made_from(vector: Vec2) -> Self {
        (X::made_from(vector.x), Y::made_from(vector.y))
    }
}

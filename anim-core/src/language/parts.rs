//! The ways into a value whose type the macro knows. For any other it writes two closures, and those
//! are slow to compile.

use crate::value::Vec2;

#[inline]
pub fn x(vector: &Vec2) -> &f64 {
    &vector.x
}

#[inline]
pub fn x_mut(vector: &mut Vec2) -> &mut f64 {
    &mut vector.x
}

#[inline]
pub fn y(vector: &Vec2) -> &f64 {
    &vector.y
}

#[inline]
pub fn y_mut(vector: &mut Vec2) -> &mut f64 {
    &mut vector.y
}

#[expect(clippy::ptr_arg, reason = "it is given where a `fn(&Vec<T>, usize)` is wanted")]
#[inline]
pub fn item<T>(list: &Vec<T>, index: usize) -> &T {
    &list[index]
}

#[expect(clippy::ptr_arg, reason = "as for `item`")]
#[inline]
pub fn item_mut<T>(list: &mut Vec<T>, index: usize) -> &mut T {
    &mut list[index]
}

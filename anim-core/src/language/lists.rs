//! `list[i]` and `list.len()`. A list may have a tween for each item, so these need not work out all.

use std::any::Any;
use std::cell::OnceCell;
use std::ops::Index;
use std::rc::Rc;

use crate::program::{Context, Var};

/// A variable's list, which is read when it is known which item is wanted. It serves one index only.
pub struct Indexed<'c, 'h, T> {
    var: Var<Vec<T>>,
    cx: &'c Context<'h>,
    held: OnceCell<Rc<Vec<T>>>,
}

/// In bytes.
const LARGEST_ITEM_COPIED: usize = 256;

impl<T: Clone + 'static, I: 'static> Index<I> for Indexed<'_, '_, T>
where
    Vec<T>: Index<I>,
{
    type Output = <Vec<T> as Index<I>>::Output;

    #[inline]
    #[track_caller]
    fn index(&self, mut index: I) -> &Self::Output {
        let is_cheap_to_copy =
            !std::mem::needs_drop::<T>() && size_of::<T>() <= LARGEST_ITEM_COPIED;
        let held = match (&mut index as &mut dyn Any).downcast_mut::<usize>() {
            Some(position) if is_cheap_to_copy => {
                let reading = self.cx.list(self.var, Some(*position));
                match reading.value.get(*position).filter(|_| !reading.is_all_current) {
                    // To hold the list would make the next item's tween copy it.
                    Some(item) => {
                        *position = 0;
                        Rc::new(vec![item.clone()])
                    }
                    None => reading.value,
                }
            }
            _ => self.cx.shared(self.var),
        };
        &self.held.get_or_init(|| held)[index]
    }
}

#[doc(hidden)]
impl<T: 'static> Var<Vec<T>> {
    #[inline]
    pub fn __indexed<'c, 'h>(self, cx: &'c Context<'h>) -> Indexed<'c, 'h, T> {
        Indexed { var: self, cx, held: OnceCell::new() }
    }

    /// A list that is as long, and takes no memory.
    #[inline]
    pub fn __counted(self, cx: &Context<'_>) -> Vec<()> {
        vec![(); cx.list(self, None).value.len()]
    }
}

/// Any other value is read whole.
pub trait AnyVariable<T> {
    fn __indexed(self, cx: &Context<'_>) -> Rc<T>;
    fn __counted(self, cx: &Context<'_>) -> Rc<T>;
}

impl<T: 'static> AnyVariable<T> for Var<T> {
    #[inline]
    fn __indexed(self, cx: &Context<'_>) -> Rc<T> {
        cx.shared(self)
    }

    #[inline]
    fn __counted(self, cx: &Context<'_>) -> Rc<T> {
        cx.shared(self)
    }
}

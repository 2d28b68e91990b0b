//! `list[i]` and `list.len()`. A list may have a tween for each item, so these need not work out all.

use std::cell::OnceCell;
use std::ops::{Deref, Index};
use std::rc::Rc;

use super::coercion::take;
use super::references::Operands;
use crate::program::{Context, Var};

/// A variable's list, which is read when it is known which item is wanted. It serves one index only.
pub struct Indexed<'c, 'h, T> {
    var: Var<Vec<T>>,
    cx: &'c Context<'h>,
    held: OnceCell<Rc<Vec<T>>>,
}

/// Dereferences like the `Rc` that any other value is read as.
pub struct Inline<T>(T);

impl<T> Deref for Inline<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

/// In bytes.
const LARGEST_ITEM_COPIED: usize = 256;

impl<T: Clone + 'static> Index<usize> for Indexed<'_, '_, T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, position: usize) -> &T {
        if std::mem::needs_drop::<T>() || size_of::<T>() > LARGEST_ITEM_COPIED {
            return &self.held.get_or_init(|| self.cx.shared(self.var))[position];
        }
        let reading = self.cx.list(self.var, Some(position));
        // To hold the list would make the next item's tween copy it.
        if let Some(item) = reading.value.get(position).filter(|_| !reading.is_all_current) {
            return &self.held.get_or_init(|| Rc::new(vec![item.clone()]))[0];
        }
        &self.held.get_or_init(|| reading.value)[position]
    }
}

impl<T: 'static> Operands<Var<Vec<T>>, usize> {
    #[inline]
    pub fn __indexed<'c, 'h>(
        mut self,
        cx: &'c Context<'h>,
    ) -> (Inline<Indexed<'c, 'h, T>>, Option<usize>) {
        let (var, position) = take(&mut self.0);
        (Inline(Indexed { var, cx, held: OnceCell::new() }), Some(position))
    }
}

/// With any other value or index, the value is read whole.
pub trait AnyIndexed<T, I> {
    fn __indexed(&mut self, cx: &Context<'_>) -> (Rc<T>, Option<I>);
}

impl<T: 'static, I> AnyIndexed<T, I> for Operands<Var<T>, I> {
    #[inline]
    fn __indexed(&mut self, cx: &Context<'_>) -> (Rc<T>, Option<I>) {
        let (var, index) = take(&mut self.0);
        (cx.shared(var), Some(index))
    }
}

#[doc(hidden)]
impl<T: 'static> Var<Vec<T>> {
    /// A list that is as long, and takes no memory.
    #[inline]
    pub fn __counted(self, cx: &Context<'_>) -> Vec<()> {
        vec![(); cx.list(self, None).value.len()]
    }
}

pub trait AnyVariable<T> {
    fn __counted(self, cx: &Context<'_>) -> Rc<T>;
}

impl<T: 'static> AnyVariable<T> for Var<T> {
    #[inline]
    fn __counted(self, cx: &Context<'_>) -> Rc<T> {
        cx.shared(self)
    }
}

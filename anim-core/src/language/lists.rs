//! `list[i]` and `list.len()`. A list may have a tween for each item, and these work out no others.

use std::any::Any;
use std::cell::OnceCell;
use std::ops::Index;
use std::rc::Rc;
use std::slice::SliceIndex;

use crate::program::{Context, Var};

/// A variable's list, which is read when it is known which item is wanted. It serves one index only.
pub struct Indexed<'c, 'h, T> {
    var: Var<Vec<T>>,
    cx: &'c Context<'h>,
    held: OnceCell<Rc<Vec<T>>>,
}

impl<T: Clone + 'static, I: SliceIndex<[T]> + 'static> Index<I> for Indexed<'_, '_, T> {
    type Output = I::Output;

    #[inline]
    #[track_caller]
    fn index(&self, mut index: I) -> &I::Output {
        let held = match (&mut index as &mut dyn Any).downcast_mut::<usize>() {
            Some(position) => {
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
            None => self.cx.shared(self.var),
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

pub trait AnyVariable<T>: Sized {
    fn __counted(self, cx: &Context<'_>) -> Rc<T>;

    #[inline]
    fn __indexed(self, cx: &Context<'_>) -> Rc<T> {
        self.__counted(cx)
    }
}

impl<T: 'static> AnyVariable<T> for Var<T> {
    #[inline]
    fn __counted(self, cx: &Context<'_>) -> Rc<T> {
        cx.shared(self)
    }
}

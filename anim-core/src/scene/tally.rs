//! Finds the handles in a value of any type, by watching which are cloned along with it.
//!
//! Those behind an `Rc` or an `Arc` are not cloned, so they are not found. Others may share them.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use super::handle::Identity;
use super::{NodeId, Scene, ShapeRef};

/// Stands for one handle, and does not count as another.
#[derive(Clone, Debug)]
pub(crate) struct Tallied {
    identity: Weak<Identity>,
    /// How many handles the shape had before this one was made.
    others: usize,
}

impl Tallied {
    /// `None` for a handle that this scene does not count.
    pub fn shape_in(&self, scene: &Scene) -> Option<NodeId> {
        let id = self.identity.upgrade()?.id;
        scene.nodes().get(id)?.handle.ptr_eq(&self.identity).then_some(id)
    }
}

type Finder = fn(&dyn Any) -> Vec<Tallied>;

thread_local! {
    /// Every clone of a handle asks, and this is quicker to reach than a value with a destructor.
    static IS_OPEN: Cell<bool> = const { Cell::new(false) };
    static CLONED: RefCell<Vec<Tallied>> = const { RefCell::new(Vec::new()) };
    static FINDERS: RefCell<FxHashMap<TypeId, Finder>> = RefCell::default();
}

#[inline]
pub(super) fn note_clone(identity: &Arc<Identity>) {
    #[cold]
    fn note(identity: &Arc<Identity>) {
        let (identity, others) = (Arc::downgrade(identity), Arc::strong_count(identity));
        CLONED.with_borrow_mut(|cloned| cloned.push(Tallied { identity, others }));
    }
    if IS_OPEN.get() {
        note(identity);
    }
}

/// The handles in a copy that is made for nothing else.
pub(super) fn handles_in_copy<T>(copy: impl FnOnce() -> T) -> Vec<Tallied> {
    let _tally = Tally { outer: CLONED.take(), was_open: IS_OPEN.replace(true) };
    let (_copy, mut cloned) = (copy(), CLONED.take());
    // A `clone` may make handles that it drops again.
    cloned.retain(|handle| handle.identity.strong_count() > handle.others);
    let key = |handle: &Tallied| (handle.identity.as_ptr(), handle.others);
    cloned.sort_unstable_by_key(key);
    cloned.dedup_by_key(|handle| key(handle));
    cloned
}

/// Leaves the thread as it was, also if a user's `clone` panics.
struct Tally {
    outer: Vec<Tallied>,
    was_open: bool,
}

impl Drop for Tally {
    fn drop(&mut self) {
        IS_OPEN.set(self.was_open);
        CLONED.set(std::mem::take(&mut self.outer));
    }
}

/// Lets [`handles_in`] look into a type.
pub(crate) fn register_holder<T: Clone + 'static>() {
    if std::mem::needs_drop::<T>() {
        add_finder(TypeId::of::<T>(), find::<T>);
    }
}

fn add_finder(of: TypeId, finder: Finder) {
    FINDERS.with_borrow_mut(|finders| finders.insert(of, finder));
}

fn find<T: Clone + 'static>(value: &dyn Any) -> Vec<Tallied> {
    handles_in_copy(|| value.downcast_ref::<T>().cloned())
}

pub(crate) fn handles_in(value: &dyn Any) -> Vec<Tallied> {
    let finder = FINDERS.with_borrow(|finders| finders.get(&value.type_id()).copied());
    finder.unwrap_or(find::<ShapeRef>)(value)
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;

    fn handle() -> ShapeRef {
        ShapeRef::new(Arc::new(Identity { id: NodeId::CAMERA, serial: 0 }))
    }

    #[test]
    fn only_the_handles_that_a_copy_owns_count() {
        let (one, other) = (handle(), handle());
        let value = (one.clone(), vec![one.clone(), other.clone()], Rc::new(other.clone()));
        assert_eq!(handles_in_copy(|| value.clone()).len(), 3);
        let second_of_two = || {
            drop(value.clone());
            value.clone()
        };
        assert_eq!(handles_in_copy(second_of_two).len(), 3);
        assert_eq!(handles_in_copy(|| drop(value.clone())).len(), 0);
    }
}

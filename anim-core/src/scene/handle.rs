use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use super::{NodeId, tally};

/// A handle on a shape of a running animation. Clones refer to the same shape.
///
/// A removed shape stays readable while a handle on it exists, and is freed after that.
#[derive(Clone)]
pub struct ShapeRef(ShapeQueries);

/// What can be asked of a shape, through its [`ShapeRef`].
///
/// Rust looks behind a `Deref` last, so a method of your own trait with one of these names wins.
#[derive(Debug)]
pub struct ShapeQueries(Arc<Identity>);

impl Clone for ShapeQueries {
    #[inline]
    fn clone(&self) -> Self {
        tally::note_clone(&self.0);
        Self(self.0.clone())
    }
}

impl Deref for ShapeRef {
    type Target = ShapeQueries;

    fn deref(&self) -> &ShapeQueries {
        &self.0
    }
}

impl ShapeQueries {
    pub(crate) fn to_shape(&self) -> ShapeRef {
        ShapeRef(self.clone())
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Identity {
    pub id: NodeId,
    pub serial: u64,
}

impl ShapeRef {
    pub(super) fn new(identity: Arc<Identity>) -> Self {
        Self(ShapeQueries(identity))
    }

    #[inline]
    pub(crate) fn id(&self) -> NodeId {
        self.0.0.id
    }

    #[inline]
    pub(super) fn serial(&self) -> u64 {
        self.0.0.serial
    }
}

impl PartialEq for ShapeRef {
    fn eq(&self, other: &Self) -> bool {
        self.serial() == other.serial()
    }
}

impl Eq for ShapeRef {}

impl Hash for ShapeRef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.serial().hash(state);
    }
}

impl fmt::Debug for ShapeRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "shape #{}", self.serial())
    }
}

/// So that `member.parent == group` can be written.
impl PartialEq<ShapeRef> for Option<ShapeRef> {
    fn eq(&self, other: &ShapeRef) -> bool {
        self.as_ref().is_some_and(|shape| shape == other)
    }
}

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::NodeId;

/// A handle on a shape of a running animation. Clones refer to the same shape.
///
/// A removed shape stays readable while a handle on it exists, and is freed after that.
#[derive(Clone)]
pub struct ShapeRef(pub(super) Arc<Identity>);

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Identity {
    pub id: NodeId,
    pub serial: u64,
}

impl ShapeRef {
    #[inline]
    pub(crate) fn id(&self) -> NodeId {
        self.0.id
    }
}

impl PartialEq for ShapeRef {
    fn eq(&self, other: &Self) -> bool {
        self.0.serial == other.0.serial
    }
}

impl Eq for ShapeRef {}

impl Hash for ShapeRef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.serial.hash(state);
    }
}

impl fmt::Debug for ShapeRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "shape #{}", self.0.serial)
    }
}

/// So that `member.parent == group` can be written.
impl PartialEq<ShapeRef> for Option<ShapeRef> {
    fn eq(&self, other: &ShapeRef) -> bool {
        self.as_ref().is_some_and(|shape| shape == other)
    }
}

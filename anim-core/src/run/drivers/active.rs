use crate::scene::NodeId;

/// The shapes that a frame has to visit. One that no longer belongs stays until the next pass.
#[derive(Clone, Default)]
pub(super) struct ActiveSet {
    shapes: Vec<NodeId>,
    /// By slot of the scene.
    is_listed: Vec<bool>,
}

impl ActiveSet {
    #[inline]
    pub fn insert(&mut self, id: NodeId) {
        if self.is_listed.len() <= id.index() {
            self.is_listed.resize(id.index() + 1, false);
        }
        if !std::mem::replace(&mut self.is_listed[id.index()], true) {
            self.shapes.push(id);
        }
    }

    #[inline]
    pub fn as_slice(&self) -> &[NodeId] {
        &self.shapes
    }

    pub fn contains(&self, id: NodeId) -> bool {
        self.is_listed.get(id.index()) == Some(&true)
    }

    /// Visits each once, and drops those for which `visit` gives false.
    #[inline]
    pub fn try_retain<E>(
        &mut self,
        mut visit: impl FnMut(NodeId) -> Result<bool, E>,
    ) -> Result<(), E> {
        let mut place = 0;
        while let Some(&id) = self.shapes.get(place) {
            if visit(id)? {
                place += 1;
            } else {
                self.is_listed[id.index()] = false;
                self.shapes.swap_remove(place);
            }
        }
        Ok(())
    }

    /// Panics unless the list and the flags agree.
    pub fn validate(&self) {
        assert!(self.shapes.iter().all(|&id| self.contains(id)));
        assert_eq!(self.shapes.len(), self.is_listed.iter().filter(|&&listed| listed).count());
    }
}

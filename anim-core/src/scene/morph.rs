use super::{NodeId, Scene};

/// One shape on its way to looking like another.
#[derive(Clone, Debug)]
pub(crate) struct Morph {
    /// 0 looks like the first shape and 1 like the second. An easing may overshoot either.
    pub progress: f64,
}

impl Morph {
    /// Takes both shapes as they are now. `into` is drawn as if it were visible.
    pub fn new(_scene: &Scene, _from: NodeId, _into: NodeId) -> Self {
        Self { progress: 0.0 }
    }
}

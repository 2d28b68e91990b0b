use super::or_fail;
use crate::{Property, PropertyValue, Run, ShapeRef, Vec2, prop};

/// A shape of a [`TestRun`](super::TestRun), as it is at the present frame.
#[derive(Clone, Debug)]
pub struct TestShape<'run> {
    run: &'run Run,
    shape: ShapeRef,
}

impl<'run> TestShape<'run> {
    pub(super) fn new(run: &'run Run, shape: ShapeRef) -> Self {
        Self { run, shape }
    }

    /// Any property, such as `ball.property(prop::RADIUS)`.
    #[track_caller]
    pub fn property<T: PropertyValue>(&self, property: Property<T>) -> T {
        or_fail(self.run.property(&self.shape, property))
    }

    /// Any property by its name, such as `tower.get::<f64>("hp")` for one of your own.
    #[track_caller]
    pub fn get<T: Clone + 'static>(&self, name: &str) -> T {
        or_fail(self.run.property_named(&self.shape, name))
    }

    /// Its `pos`.
    #[track_caller]
    pub fn pos(&self) -> Vec2 {
        self.property(prop::POS)
    }

    /// Its `velocity`.
    #[track_caller]
    pub fn velocity(&self) -> Vec2 {
        self.property(prop::VELOCITY)
    }

    /// Its `on_canvas`.
    #[track_caller]
    pub fn on_canvas(&self) -> bool {
        self.property(prop::ON_CANVAS)
    }

    /// The members of a group, oldest first.
    #[track_caller]
    pub fn members(&self) -> Vec<Self> {
        or_fail(self.run.members(&self.shape))
            .into_iter()
            .map(|member| Self::new(self.run, member))
            .collect()
    }
}

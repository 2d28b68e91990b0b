//! The run as a command's expressions see it: they read what a `bind` can, and may also write.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::queries::reads;
use crate::Result;
use crate::program::given::{CanvasInfo, Contact};
use crate::program::{Context, CopyReceipt, Expr, Host, ListReading, Name, Step, Stored};
use crate::run::physics::Physics;
use crate::run::stage::Stage;
use crate::scene::{Channel, Kind, Prop, Scene, ShapeRef, Value};
use crate::value::{Button, Rate, Vec2};

#[derive(Clone)]
pub(in crate::run) struct Actor {
    pub stage: Stage,
    pub physics: Physics,
    chance: Xoshiro256PlusPlus,
}

impl Actor {
    pub fn new(scene: Scene, rate: Rate, seed: u64) -> Self {
        let (physics, chance) =
            (Physics::new(scene.size()), Xoshiro256PlusPlus::seed_from_u64(seed));
        Self { stage: Stage::new(scene, rate), physics, chance }
    }

    #[inline]
    pub fn eval<T: Clone + 'static>(&mut self, expr: &Expr<T>) -> T {
        expr.eval(&Context::new(self))
    }

    /// Closures that were called before the change are judged first, so `k = scaled(k)` is no mistake.
    #[inline]
    fn before_variable_changes(&mut self) {
        if CopyReceipt::is_any_used() {
            self.check_used_copies();
        }
    }
}

impl Host for Actor {
    reads! {
        Host:
        fn variable(name: Name) -> Result<Stored>;
        fn list(name: Name, item: Option<usize>) -> Result<ListReading<Stored>>;
        fn copy_receipt(name: Name) -> Result<CopyReceipt>;
        fn check_used_copies() -> ();
        fn property(shape: &ShapeRef, channel: Channel) -> Result<Value>;
        fn time() -> f64;
        fn dt() -> f64;
        fn canvas() -> CanvasInfo;
        fn camera() -> ShapeRef;
        fn mouse() -> Result<Vec2>;
        fn pointer() -> Vec2;
        fn wheel() -> f64;
        fn group_of_scene() -> Result<ShapeRef>;
        fn is_held(button: Button) -> bool;
        fn contact() -> Result<Contact>;
    }

    fn lend_variable(&mut self, name: Name) -> Result<()> {
        self.before_variable_changes();
        let Stage { variables, site, .. } = &mut self.stage;
        variables.find(site.scope, name).map(|variable| variables.lend(variable))
    }

    fn return_variable(&mut self, name: Name, value: Stored) {
        self.before_variable_changes();
        let Stage { variables, site, .. } = &mut self.stage;
        if let Ok(variable) = variables.find(site.scope, name) {
            variables.take_back(variable, value);
        }
    }

    fn end_tweens(&mut self, name: Name, path: &[Step]) -> Result<()> {
        self.before_variable_changes();
        let now = self.stage.now();
        let Stage { variables, site, .. } = &mut self.stage;
        variables.find(site.scope, name).map(|variable| variables.end_tweens(variable, path, now))
    }

    fn set_property(&mut self, shape: &ShapeRef, channel: Channel, value: Value) -> Result<()> {
        let id = self.stage.scene().resolve(shape)?;
        self.stage.assign(id, channel, value)?;
        self.physics.react(&mut self.stage)?;
        if channel.prop == Prop::Velocity && self.stage.site.hit.is_some() {
            self.physics.respond(&mut self.stage).note_own_bounce(id)?;
        }
        Ok(())
    }

    fn declare(
        &mut self,
        kind: Kind,
        settings: &mut dyn Iterator<Item = (Prop, Value)>,
    ) -> Result<ShapeRef> {
        self.stage.create(kind, settings)
    }

    fn chance(&mut self) -> Result<f64> {
        // Made from the generator's own bits, which no update of `rand` may change.
        Ok((self.chance.next_u64() >> 11) as f64 / (1u64 << 53) as f64)
    }
}

//! Chance, and the shapes that a program is about.

use anim_core::{Expr, Kind, ShapeRef, Var, Vec2};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub const CANVAS: (i32, i32) = (120, 90);

#[derive(Clone, Copy)]
pub struct Actor {
    pub name: Var<ShapeRef>,
    pub kind: Kind,
}

pub struct Author {
    chance: Xoshiro256PlusPlus,
    /// The first two are groups.
    pub cast: Vec<Actor>,
}

impl Author {
    pub fn new(seed: u64, cast: Vec<Actor>) -> Self {
        Self { chance: Xoshiro256PlusPlus::seed_from_u64(seed), cast }
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.chance.random_range(0..count as u32) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// In hundredths, which print well and often coincide.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        (self.chance.random_range(low..high) * 100.0).round() / 100.0
    }

    pub fn point(&mut self) -> Vec2 {
        Vec2::new(self.between(0.0, CANVAS.0.into()), self.between(0.0, CANVAS.1.into()))
    }

    pub fn seconds(&mut self) -> Expr<f64> {
        let any = self.between(0.01, 0.3);
        shown(self.pick(&[0.0, 1.0 / 60.0, any, any, any]))
    }

    pub fn actor(&mut self) -> Actor {
        let index = self.below(self.cast.len());
        self.cast[index]
    }

    pub fn shape(&mut self) -> Var<ShapeRef> {
        self.actor().name
    }

    pub fn group(&mut self) -> Var<ShapeRef> {
        let index = self.below(2);
        self.cast[index].name
    }
}

/// So that a program that fails can be read.
pub fn shown<T: Clone + std::fmt::Debug + 'static>(value: T) -> Expr<T> {
    Expr::constant(format!("{value:?}").leak(), value)
}

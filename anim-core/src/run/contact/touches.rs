//! `a touches b`.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use smallvec::SmallVec;

use super::body::{Body, body_of};
use super::sensors::SensorId;
use crate::Result;
use crate::collide::BroadPhase;
use crate::program::{Target, Targets};
use crate::run::world::World;

/// Fewer bodies than this are neither kept nor indexed.
const LEAST_CROWD: usize = 16;
/// An index pays only if it is searched many times.
const SEARCHES_BEFORE_INDEXING: u32 = 8;
const CROWDS_KEPT: usize = 4;

/// The bodies on one side.
struct Crowd {
    targets: SmallVec<[SensorId; 2]>,
    bodies: Vec<(SensorId, Body)>,
    searches: Cell<u32>,
    index: OnceCell<BroadPhase>,
}

impl Crowd {
    fn touches(&self, (id, body): &(SensorId, Body), near: &mut Vec<u32>) -> bool {
        let bounds = body.bounds();
        let touch = |(other_id, other): &(SensorId, Body)| {
            let (shape, target) = if id.shape().is_some() { (body, other) } else { (other, body) };
            id != other_id
                && id.shape().or(other_id.shape()).is_some()
                && bounds.meets(other.bounds())
                && shape.touching(target).is_some()
        };
        self.searches.set(self.searches.get().saturating_add(1));
        if self.bodies.len() < LEAST_CROWD || self.searches.get() <= SEARCHES_BEFORE_INDEXING {
            return self.bodies.iter().any(touch);
        }
        let index = self.index.get_or_init(|| {
            let mut index = BroadPhase::default();
            (0..).zip(&self.bodies).for_each(|(at, (_, body))| index.insert(at, body.bounds()));
            index
        });
        index.query(bounds, near);
        near.drain(..).any(|at| touch(&self.bodies[at as usize]))
    }
}

/// Many shapes often ask about one group in turn, with nothing changing in between.
#[derive(Clone, Default)]
pub(super) struct Crowds {
    revision: Option<u64>,
    kept: Vec<Rc<Crowd>>,
}

impl World {
    pub(in crate::run) fn any_touch(&mut self, a: &Targets, b: &Targets) -> Result<bool> {
        let (a, b) = (self.crowd(a)?, self.crowd(b)?);
        let (few, many) = if a.bodies.len() <= b.bodies.len() { (a, b) } else { (b, a) };
        Ok(few.bodies.iter().any(|one| many.touches(one, &mut self.contacts.near)))
    }

    fn crowd(&mut self, targets: &Targets) -> Result<Rc<Crowd>> {
        self.check_targets(targets)?;
        let ids: SmallVec<[SensorId; 2]> = targets.0.iter().map(SensorId::of_target).collect();
        let revision = self.settled_revision();
        let crowds = &mut self.contacts.crowds;
        if std::mem::replace(&mut crowds.revision, revision) != revision {
            crowds.kept.clear();
        }
        if let Some(crowd) = crowds.kept.iter().find(|crowd| crowd.targets == ids) {
            return Ok(crowd.clone());
        }
        let bodies = self.bodies(targets)?;
        let crowd =
            Rc::new(Crowd { targets: ids, bodies, searches: Cell::new(0), index: OnceCell::new() });
        if crowd.bodies.len() >= LEAST_CROWD && self.settled_revision().is_some() {
            let kept = &mut self.contacts.crowds.kept;
            kept.truncate(CROWDS_KEPT - 1);
            kept.insert(0, crowd.clone());
        }
        Ok(crowd)
    }

    fn bodies(&mut self, targets: &Targets) -> Result<Vec<(SensorId, Body)>> {
        let mut bodies = Vec::new();
        for target in &targets.0 {
            match target {
                Target::Edge(edge) => {
                    bodies.push((SensorId::of_edge(*edge), Body::of_edge(*edge, self.scene.size())))
                }
                Target::Shape(shape) => {
                    let id = shape.id();
                    self.freshen_geometry(id)?;
                    let present =
                        self.scene.family(id).into_iter().filter(|&id| self.scene[id].on_canvas);
                    bodies.extend(
                        present.filter_map(|id| Some((id.into(), body_of(&self.scene, id)?))),
                    );
                }
            }
        }
        Ok(bodies)
    }
}

//! The bodies on one side of a `touches`. Many shapes often ask about one group in turn, so a large
//! one is kept until it changes.

use std::cell::{Cell, OnceCell};
use std::num::NonZero;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::body::{Body, body_of};
use super::sensors::SensorId;
use crate::Result;
use crate::collide::BroadPhase;
use crate::program::{Target, Targets};
use crate::run::world::{Mask, World};
use crate::scene::{NodeId, Scene};

/// Fewer bodies than this are neither kept nor indexed.
pub(super) const LEAST_CROWD: usize = 16;
const CROWDS_KEPT: usize = 4;

pub(super) struct Crowd {
    pub bodies: Vec<(SensorId, Body)>,
    pub searches: Cell<u32>,
    pub index: OnceCell<BroadPhase>,
}

/// How long a crowd holds if no command changes its shapes or their groups.
#[derive(Clone, Copy)]
enum Term {
    Open,
    /// Some of it moves or is tweened.
    Visit(NonZero<u64>),
    /// Some of it is bound or pinned to the screen, so any change may reach it.
    Revision(u64),
}

struct Kept {
    targets: SmallVec<[SensorId; 2]>,
    shapes_named: FxHashSet<NodeId>,
    groups_around: FxHashSet<NodeId>,
    term: Term,
    crowd: Rc<Crowd>,
}

#[derive(Clone, Default)]
pub(crate) struct Crowds(Vec<Rc<Kept>>);

impl Crowds {
    /// To be called when a command changes a shape's outline, place, course or group.
    #[inline]
    pub fn note_change_of(&mut self, scene: &Scene, id: NodeId) {
        if !self.0.is_empty() {
            self.drop_those_with(scene, id);
        }
    }

    #[inline(never)]
    fn drop_those_with(&mut self, scene: &Scene, id: NodeId) {
        self.0.retain(|kept| {
            !kept.groups_around.contains(&id)
                && !scene.lineage(id).any(|id| kept.shapes_named.contains(&id))
        });
    }
}

impl World {
    pub(super) fn crowd(&mut self, targets: &Targets) -> Result<Rc<Crowd>> {
        self.check_targets(targets)?;
        let ids: SmallVec<[SensorId; 2]> = targets.0.iter().map(SensorId::of_target).collect();
        let (visit, revision) = (self.visit(), self.settled_revision());
        let Crowds(kept) = &mut self.contacts.crowds;
        kept.retain(|kept| match kept.term {
            Term::Open => true,
            Term::Visit(own) => own == visit,
            Term::Revision(own) => Some(own) == revision,
        });
        if let Some(kept) = kept.iter().find(|kept| kept.targets == ids) {
            return Ok(kept.crowd.clone());
        }
        let bodies = self.bodies(targets)?;
        let crowd = Rc::new(Crowd { bodies, searches: Cell::new(0), index: OnceCell::new() });
        if let Some(revision) =
            self.settled_revision().filter(|_| crowd.bodies.len() >= LEAST_CROWD)
        {
            self.keep(ids, crowd.clone(), revision);
        }
        Ok(crowd)
    }

    fn keep(&mut self, targets: SmallVec<[SensorId; 2]>, crowd: Rc<Crowd>, revision: u64) {
        let named = || targets.iter().filter_map(|id| id.shape());
        let groups_around: FxHashSet<NodeId> =
            named().flat_map(|id| self.scene.lineage(id).skip(1)).collect();
        let mut term = Term::Open;
        for id in named().flat_map(|id| self.scene.family(id)).chain(groups_around.iter().copied())
        {
            let drive = &self.drives[id.index()];
            if drive.bound.meets(Mask::GEOMETRY) || self.scene[id].fixed {
                term = Term::Revision(revision);
                break;
            }
            if drive.motion.is_some() || drive.tweened.meets(Mask::GEOMETRY) {
                term = Term::Visit(self.visit());
            }
        }
        let shapes_named = named().collect();
        let Crowds(kept) = &mut self.contacts.crowds;
        kept.truncate(CROWDS_KEPT - 1);
        kept.insert(0, Rc::new(Kept { targets, shapes_named, groups_around, term, crowd }));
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

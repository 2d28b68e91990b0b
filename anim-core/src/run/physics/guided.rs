//! Takes each `move … against` and `simulate` on when it is due, and tells it what commands have changed.

use std::collections::BTreeMap;

use super::Physics;
#[cfg(feature = "physics")]
use super::rigid::Simulation;
use super::squeeze::MAX_ROUNDS_AT_AN_INSTANT;
use super::walking::{Walk, note_lift_off};
use super::watch_index::WatchIndex;
use crate::Result;
use crate::run::drivers::GuidanceId;
use crate::run::hit::Collider;
use crate::run::stage::guiding::{self, Guidance, Manner, Phase};
use crate::run::stage::{ChangeKind, Stage};
use crate::scene::{NodeId, Prop};
use crate::value::{Moment, Rate, Vec2};

/// A contact that has just begun. All is in the world, and the normal points at the first.
#[derive(Clone, Copy)]
pub(super) struct ContactEvent {
    pub pair: [Collider; 2],
    pub point: Vec2,
    pub normal: Vec2,
    pub velocities: [Vec2; 2],
}

/// What has changed since a guidance was last taken on.
#[derive(Clone, Default)]
pub(super) struct News {
    /// Some are here twice, and some are no longer its own.
    pub subjects: Vec<Changed>,
    /// Their group.
    pub of_all: bool,
    pub of_obstacles: bool,
}

impl News {
    fn add(&mut self, changed: Changed) {
        // A long pause must not make it grow without end.
        if self.subjects.len() == self.subjects.capacity() {
            self.subjects.sort_unstable_by_key(|it| (it.id.index(), !it.is_disturbed));
            self.subjects.dedup_by_key(|it| it.id);
            self.subjects.reserve(self.subjects.len());
        }
        self.subjects.push(changed);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Changed {
    pub id: NodeId,
    /// More than its looks, its mass or its surface.
    pub is_disturbed: bool,
}

/// What a guidance works with.
pub(super) struct Errand<'a> {
    pub id: GuidanceId,
    pub guidance: &'a Guidance,
    pub stage: &'a mut Stage,
    pub watches: &'a WatchIndex,
    pub contacts: &'a mut Vec<ContactEvent>,
}

impl Errand<'_> {
    /// Whether a shape is to be led by this one. The latest wins.
    pub fn leads(&self, id: NodeId) -> bool {
        let drive = &self.stage.drivers()[id];
        self.guidance.has_subject(id, self.stage.scene())
            && drive.guide().is_none_or(|guide| guide.by <= self.id)
    }

    /// For one that it no longer leads.
    pub fn let_go(&mut self, id: NodeId) -> Result<()> {
        let is_its = self.stage.drivers()[id].guide().is_some_and(|guide| guide.by == self.id);
        if is_its { guiding::release(self.stage, id) } else { Ok(()) }
    }
}

#[derive(Clone)]
enum Leader {
    Walk(Walk),
    #[cfg(feature = "physics")]
    Simulation(Box<Simulation>),
}

#[derive(Clone)]
struct Led {
    leader: Leader,
    news: News,
}

#[derive(Clone, Copy)]
struct Stir {
    guidance: GuidanceId,
    /// `None` for an obstacle.
    subject: Option<NodeId>,
    is_disturbing: bool,
}

#[derive(Clone, Default)]
pub(super) struct Guided {
    all: BTreeMap<GuidanceId, Led>,
    stirs: Vec<Stir>,
    contacts: Vec<ContactEvent>,
    /// When contacts were last taken, and how many times then.
    rounds: (Moment, u16),
    next_due: Option<Moment>,
    has_news: bool,
    /// The newest guidance that is known here.
    newest: GuidanceId,
    /// What is written now is no news.
    is_leading: bool,
}

/// Whether `shape` is led so that it does not enter `other`.
pub(super) fn keeps_out(shape: Collider, other: Collider, stage: &Stage) -> bool {
    let (scene, drivers) = (stage.scene(), stage.drivers());
    let guide_of =
        |collider: Collider| scene.lineage(collider.shape()?).find_map(|id| drivers[id].guide());
    let Some((guide, guidance)) =
        guide_of(shape).and_then(|guide| Some((guide, stage.guidances().get(guide.by)?)))
    else {
        return false;
    };
    let outer =
        other.shape().into_iter().flat_map(|id| scene.lineage(id).skip(1)).map(Collider::from);
    guidance.manner == Manner::Simulate && guide_of(other).is_some_and(|other| other.by == guide.by)
        || outer.chain([other]).any(|collider| guidance.is_against(collider))
}

impl Guided {
    #[inline]
    pub fn is_stirred(&self) -> bool {
        !self.stirs.is_empty()
    }

    pub fn next_due(&self) -> Option<Moment> {
        self.next_due
    }

    /// At a frame, a bound velocity may have changed with no write to its shape.
    #[inline]
    pub fn is_due(&self, stage: &Stage) -> bool {
        let is_at_a_frame = || {
            stage.now().fraction() == 0.0
                && stage.now().floor().is_multiple_of(Rate::tick_of_frame(1))
        };
        stage.guidances().newest() > self.newest
            || !self.all.is_empty()
                && (self.has_news
                    || self.next_due.is_some_and(|due| due <= stage.now())
                    || is_at_a_frame())
    }

    /// Panics unless the indices of each simulation agree with each other and with its world.
    pub fn validate(&self) {
        for Led { leader, .. } in self.all.values() {
            match leader {
                Leader::Walk(_) => {}
                #[cfg(feature = "physics")]
                Leader::Simulation(simulation) => simulation.validate(),
            }
        }
    }

    pub fn take_contacts(&mut self, now: Moment) -> Option<Vec<ContactEvent>> {
        let contacts = Some(std::mem::take(&mut self.contacts)).filter(|all| !all.is_empty())?;
        // A new command meets again what its shapes touch, so a handler that starts one would never end.
        let (instant, count) = self.rounds;
        self.rounds = (now, if instant == now { count.saturating_add(1) } else { 1 });
        (self.rounds.1 <= MAX_ROUNDS_AT_AN_INSTANT).then_some(contacts)
    }

    #[inline(never)]
    pub fn read_changes(&mut self, stage: &Stage) {
        if self.is_leading {
            return;
        }
        for change in stage.changes() {
            self.stir(change.shape, change.parent, change.kind != ChangeKind::Restyled, stage);
            let node = &stage.scene()[change.shape];
            for held in node.joint().into_iter().flat_map(|_| [node.body(), node.other()]).flatten()
            {
                self.stir(held.id(), stage.scene()[held.id()].parent, true, stage);
            }
        }
    }

    fn stir(&mut self, shape: NodeId, parent: Option<NodeId>, is_disturbing: bool, stage: &Stage) {
        let (outer, mut inner) =
            (parent.into_iter().flat_map(|parent| stage.scene().lineage(parent)), shape);
        for named in [shape].into_iter().chain(outer) {
            let ids = stage.guidances().naming(named).iter();
            for (guidance, own) in ids.filter_map(|&id| Some((id, stage.guidances().get(id)?))) {
                if own.shape.id() == named {
                    let subject = Some(if own.is_of_members { inner } else { named });
                    self.stirs.push(Stir { guidance, subject, is_disturbing });
                }
                if own.is_against(named.into()) {
                    self.stirs.push(Stir { guidance, subject: None, is_disturbing });
                }
            }
            inner = named;
        }
    }

    /// What a guidance has reported must not outlast a command that has made it false.
    pub fn follow_stirs(&mut self, stage: &mut Stage) -> Result<()> {
        let mut ending = Vec::new();
        for Stir { guidance: id, subject, is_disturbing } in std::mem::take(&mut self.stirs) {
            let Some(guidance) = stage.guidances().get(id) else { continue };
            let (phase, manner, shape, is_of_members) =
                (guidance.phase, guidance.manner, guidance.shape.id(), guidance.is_of_members);
            self.has_news |= phase != Phase::Ended;
            if subject == Some(shape) && matches!(phase, Phase::Running | Phase::Paused { .. }) {
                guiding::review_group(stage, id)?;
            }
            if let Some(Led { news, .. }) = self.all.get_mut(&id) {
                match subject {
                    Some(subject) if is_of_members && subject == shape => {
                        news.of_all |= is_disturbing
                    }
                    Some(id) => news.add(Changed { id, is_disturbed: is_disturbing }),
                    None => news.of_obstacles = true,
                }
            }
            subject
                .filter(|_| is_disturbing)
                .map(|subject| guiding::hold(stage, id, subject))
                .transpose()?;
            match (phase, manner) {
                _ if !is_disturbing => {}
                (Phase::Ending, _) => ending.push(id),
                (Phase::Ended, _) => guiding::forget(stage, id),
                (_, Manner::Walk) => subject.into_iter().for_each(|id| note_lift_off(stage, id)),
                (_, Manner::Simulate) => {
                    subject
                        .into_iter()
                        .chain([shape])
                        .for_each(|id| guiding::report(stage, id, Prop::Asleep, false));
                }
            }
        }
        ending.into_iter().for_each(|id| guiding::note_end(stage, id));
        Ok(())
    }

    fn lead(&mut self, stage: &mut Stage, watches: &WatchIndex) -> Result<()> {
        for id in std::mem::replace(&mut self.newest, stage.guidances().newest()) + 1..=self.newest
        {
            let leader = match stage.guidances().get(id).map(|guidance| guidance.manner) {
                Some(Manner::Walk) => Leader::Walk(Walk::default()),
                #[cfg(feature = "physics")]
                Some(Manner::Simulate) => Leader::Simulation(Box::new(Simulation::new(id, stage))),
                _ => continue,
            };
            self.all.insert(id, Led { leader, news: News { of_all: true, ..News::default() } });
        }
        let phase_of = |id: GuidanceId| stage.guidances().get(id).map(|guidance| guidance.phase);
        self.all
            .retain(|&id, _| matches!(phase_of(id), Some(Phase::Running | Phase::Paused { .. })));
        (self.next_due, self.has_news) = (None, false);
        let outer_location = stage.site.location;
        for (&id, Led { leader, news }) in &mut self.all {
            let Some(guidance) =
                stage.guidances().get(id).filter(|it| it.phase == Phase::Running).cloned()
            else {
                continue;
            };
            stage.site.location = guidance.location;
            let errand = &mut Errand {
                id,
                guidance: &guidance,
                stage,
                watches,
                contacts: &mut self.contacts,
            };
            let due = match leader {
                Leader::Walk(walk) => walk.go_on(std::mem::take(news), errand)?,
                #[cfg(feature = "physics")]
                Leader::Simulation(simulation) => Some(simulation.go_on(news, errand)?),
            };
            self.next_due = self.next_due.into_iter().chain(due).min();
        }
        stage.site.location = outer_location;
        Ok(())
    }
}

impl Physics {
    /// All changes must have been read.
    #[inline(never)]
    pub(super) fn lead(&mut self, stage: &mut Stage) -> Result<()> {
        self.guided.is_leading = true;
        self.guided.lead(stage, &self.watches)?;
        self.read_changes(stage);
        self.guided.is_leading = false;
        Ok(())
    }
}

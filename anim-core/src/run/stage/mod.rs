//! The scene with all that drives it, at the time of the clock.
//!
//! All reading goes through an [`Evaluator`]. All writing goes through the methods of [`Stage`], each
//! of which ends in [`Stage::record`], so the change log misses nothing.

mod artwork;
mod blurs;
mod bound_variables;
mod changes;
mod chapters;
mod charts;
mod driving;
mod evaluator;
pub(super) mod guiding;
mod hover;
pub(super) mod joints;
mod layouts;
mod lettering;
mod loans;
mod member_index;
mod memo;
mod morphing;
mod moving;
mod onlooker;
mod parts;
mod placing;
mod queries;
mod rays;
mod reads;
mod reclaim;
mod rules;
mod saved;
mod shapes;
pub(super) mod sounds;
mod touches;

use blurs::Blurs;
use changes::ChangeLog;
pub(super) use changes::{Change, ChangeKind};
pub(crate) use chapters::Chapter;
use chapters::Chapters;
pub(super) use driving::Activity;
use evaluator::Chain;
pub(super) use evaluator::{Evaluator, check_targets};
use guiding::Guidances;
use hover::Hover;
pub(super) use layouts::note_places;
use loans::Loans;
pub(super) use loans::{lend_property, lend_shape};
use member_index::MemberIndexes;
pub(super) use memo::Memo;
use memo::{Forecast, Overlay, Present, Stamps};
pub(super) use onlooker::Onlooker;
pub(super) use parts::take as take_parts;
use reclaim::Reclaimer;
use sounds::Sounds;
pub(super) use touches::{BodySet, Member};
use touches::{TouchCache, Version};

use super::Input;
use super::clock::Clock;
use super::drivers::Drivers;
use super::input::InputState;
use super::site::Site;
use super::variables::{Scope, Variables};
use super::warnings::WarningLog;
use crate::Result;
use crate::scene::{Aspects, NodeId, Scene, SceneView};
use crate::value::{Moment, Rate};

#[derive(Clone)]
pub(super) struct Stage {
    clock: Clock,
    /// Its driven values are as they were last evaluated.
    scene: Scene,
    drivers: Drivers,
    pub variables: Variables,
    input: InputState,
    /// The command that is being evaluated.
    pub site: Site,
    changes: ChangeLog,
    stamps: Stamps,
    touches: TouchCache,
    hover: Hover,
    member_indexes: MemberIndexes,
    overlay: Overlay,
    reclaimer: Reclaimer,
    chapters: Chapters,
    loans: Loans,
    sounds: Sounds,
    /// All `axes`, and some that have been freed.
    charts: Vec<NodeId>,
    /// The same for joints.
    joints: Vec<NodeId>,
    blurs: Blurs,
    guidances: Guidances,
    /// Those whose `gravity`, `damping` or `spin` was driven at the last frame.
    forced: Vec<NodeId>,
    /// Those that moved by a driven velocity or acceleration at the last frame.
    steered: Vec<NodeId>,
    /// Those that have left the canvas, until their tasks have been told.
    departed: Vec<NodeId>,
    warnings: WarningLog,
}

impl Stage {
    pub fn new(scene: Scene, rate: Rate) -> Self {
        Self {
            clock: Clock::new(rate),
            drivers: Drivers::default(),
            variables: Variables::default(),
            input: InputState::new(scene.size() / 2.0),
            site: Site::NOWHERE,
            changes: ChangeLog::default(),
            stamps: Stamps::default(),
            touches: TouchCache::default(),
            hover: Hover::default(),
            member_indexes: MemberIndexes::default(),
            overlay: Overlay::default(),
            reclaimer: Reclaimer::default(),
            chapters: Chapters::default(),
            loans: Loans::default(),
            sounds: Sounds::default(),
            charts: Vec::new(),
            joints: Vec::new(),
            blurs: Blurs::default(),
            guidances: Guidances::default(),
            forced: Vec::new(),
            steered: Vec::new(),
            departed: Vec::new(),
            warnings: WarningLog::default(),
            scene,
        }
    }

    #[inline]
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    #[inline]
    pub fn now(&self) -> Moment {
        self.clock.now()
    }

    #[inline]
    pub fn advance_to(&mut self, time: Moment) {
        self.clock.set(time);
    }

    /// Between frames, read what is driven through [`present`](Self::present).
    #[inline]
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    #[inline]
    pub fn drivers(&self) -> &Drivers {
        &self.drivers
    }

    #[inline]
    pub fn guidances(&self) -> &Guidances {
        &self.guidances
    }

    pub fn input(&self) -> &InputState {
        &self.input
    }

    pub fn warnings(&self) -> &WarningLog {
        &self.warnings
    }

    /// Whether the input changes anything.
    pub fn apply_input(&mut self, input: Input) -> bool {
        self.input.apply(input)
    }

    pub fn forget_last_frames_input(&mut self) {
        self.input.begin_frame();
    }

    /// What a frame would show at this instant. It leaves the stage as it is.
    pub fn picture(&self) -> Result<Scene> {
        let mut copy = self.clone();
        copy.prepare_frame(Scope::EMPTY).map(|()| copy.scene)
    }

    /// Reads the stage as it is now.
    #[inline(always)]
    pub fn present(&mut self) -> Evaluator<'_, Present<'_>> {
        let version = self.version();
        let Self {
            clock, scene, drivers, variables, input, site, stamps, touches, changes, ..
        } = self;
        let memo = Present { scene, stamps, touches, changes, version };
        let (at, rate) = (clock.now(), clock.rate());
        let (warnings, hover, chain) = (&self.warnings, &mut self.hover, Chain::default());
        let member_indexes = &mut self.member_indexes;
        Evaluator {
            memo,
            at,
            rate,
            drivers,
            variables,
            input,
            site,
            warnings,
            hover,
            member_indexes,
            chain,
        }
    }

    /// Reads the stage as it will be, if no task changes anything.
    pub fn forecast(&mut self, at: Moment) -> Evaluator<'_, Forecast<'_>> {
        self.touches.read(&self.changes, &self.scene);
        let revision = self.version().revision;
        let Self { clock, scene, drivers, variables, input, site, overlay, touches, .. } = self;
        let (memo, rate) = (Forecast::new(scene, overlay, touches, revision), clock.rate());
        let (warnings, hover, chain) = (&self.warnings, &mut self.hover, Chain::default());
        let member_indexes = &mut self.member_indexes;
        Evaluator {
            memo,
            at,
            rate,
            drivers,
            variables,
            input,
            site,
            warnings,
            hover,
            member_indexes,
            chain,
        }
    }

    #[inline(always)]
    fn version(&self) -> Version {
        let (epoch, writes) =
            (self.clock.epoch(), self.changes.count() + self.variables.revision());
        Version { epoch, revision: epoch + writes + self.input.revision() + self.hover.revision() }
    }

    /// Evaluates all that a frame shows, and the variables of a scope, for others to read.
    pub fn prepare_frame(&mut self, scope: Scope) -> Result<()> {
        note_places(self)?;
        while let Some(id) = self.drivers.drop_any_pin() {
            self.record(id, ChangeKind::Shifted);
        }
        let remaining =
            self.drivers.apply_all(&mut self.scene, self.clock.now(), self.clock.rate())?;
        for &id in &remaining.bound {
            self.stamps.claim(id, self.clock.epoch());
        }
        self.evaluate_binds(&remaining.bound, scope)?;
        if self.renew_hover() {
            self.evaluate_binds(&remaining.bound, scope)?;
        }
        charts::fade_ticks(self)?;
        blurs::check_area(self)?;
        (self.steered, self.forced) = (remaining.steered, remaining.forced);
        self.member_indexes.end_frame();
        self.variables.evaluate_all(scope, self.clock.now());
        if self.reclaimer.is_due_after_frame() {
            self.reclaimer.collect(&mut self.scene, &mut self.drivers, &mut self.variables);
        }
        Ok(())
    }

    fn evaluate_binds(&mut self, shapes: &[NodeId], scope: Scope) -> Result<()> {
        let mut present = self.present();
        present.evaluate_visible_variables(scope)?;
        shapes.iter().try_for_each(|&id| present.evaluate(id, Aspects::ALL).map(drop))
    }

    /// The end of every write.
    #[inline]
    fn record(&mut self, shape: NodeId, kind: ChangeKind) {
        self.drivers.activate(shape);
        let change = Change { shape, parent: self.scene[shape].parent, kind };
        self.member_indexes.note(change, &self.scene);
        self.changes.push(change);
    }

    /// What has been written since [`forget_changes`](Self::forget_changes), oldest first.
    #[inline]
    pub fn changes(&self) -> &[Change] {
        self.changes.unread()
    }

    /// For the one reader outside the stage, once it has read them all.
    #[inline]
    pub fn forget_changes(&mut self) {
        self.touches.read(&self.changes, &self.scene);
        self.changes.clear();
    }

    /// Panics unless all that is kept agrees with what it was made from. For the end of a frame, and
    /// with the holds that others have on scopes.
    pub fn validate(&mut self, holds: impl Iterator<Item = Scope>) {
        self.scene.validate();
        self.drivers.validate(&self.scene);
        self.guidances.validate();
        self.validate_chapters();
        sounds::validate(self);
        charts::validate(self);
        joints::validate(self);
        self.blurs.validate(&self.scene);
        let binds = self.drivers.scopes_of_binds().chain(self.chapters.scopes_of_binds());
        self.variables.validate(holds.chain(binds).chain(self.loans.scopes_of_binds()));
        let revision = self.version().revision;
        self.member_indexes.validate(&self.scene, &self.drivers, self.clock.now(), revision);
        let mut fresh = Forecast::new(&self.scene, &mut self.overlay, &self.touches, revision);
        for (id, node) in self.scene.nodes().iter().filter(|(id, _)| self.drivers[*id].is_active())
        {
            let (drive, copy) = (&self.drivers[id], fresh.node_mut(id));
            assert_eq!(drive.apply(copy, self.clock.now(), self.clock.rate()), Ok(()));
            assert_eq!((copy.pos, copy.velocity), (node.pos, node.velocity));
            for tween in drive.tweens() {
                assert_eq!(fresh.get(id, tween.channel), self.scene.get(id, tween.channel));
            }
        }
        drop(fresh);
        self.touches.read(&self.changes, &self.scene);
        self.touches.expire(self.version());
        self.touches.validate(&self.scene);
    }
}

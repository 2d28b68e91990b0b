//! The straight course that each watched shape is taken to follow for a while.

use super::body::{Body, body_of};
use super::bubble::Bubble;
use super::watchers::Sides;
use crate::Result;
use crate::run::world::{Mask, World};
use crate::scene::NodeId;
use crate::value::{Bounds, Moment, Rate, Transform, Vec2, prefetch};

/// Two places this close are the same place, reached by different arithmetic.
pub(super) const ROUNDING: f64 = 1e-9;

/// In frames. Only a constant velocity is followed past the present frame.
pub(super) const LONGEST_CHORD: u64 = 16;
/// A longer chord needs renewing less often, but has more neighbours. As a share of the hull's reach.
const BEST_TRAVEL: f64 = 2.0;

/// How many shapes ahead of the present one a long list is prefetched.
pub(super) const LOOK_AHEAD: usize = 4;

/// How a shape travels, from the simplest to the least predictable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Course {
    /// By its own constant velocity, if at all.
    Straight,
    /// Accelerated, tweened, or carried by a group. The chord only approximates it.
    Curved,
    /// Bound or pinned to the screen, so it can also leap when something else changes.
    Bound,
}

#[derive(Clone)]
pub(crate) struct Chord {
    /// As it is at `since`.
    pub body: Body,
    /// In pixels a tick.
    pub velocity: Vec2,
    pub since: Moment,
    pub until: Moment,
    /// How far it has just come in no time.
    pub leap: Vec2,
    pub course: Course,
    /// It is a line whose ends are driven, so its pivot is its middle.
    pub follows_ends: bool,
}

impl Chord {
    pub fn standing(body: Body) -> Self {
        let (since, until) = (Moment::default(), Moment::from(Rate::NEVER));
        Self {
            body,
            velocity: Vec2::ZERO,
            since,
            until,
            leap: Vec2::ZERO,
            course: Course::Straight,
            follows_ends: false,
        }
    }

    #[inline]
    pub fn pivot_at(&self, time: Moment) -> Vec2 {
        self.body.pivot + self.velocity * time.ticks_since(self.since)
    }

    #[inline]
    pub fn origin_at(&self, time: Moment) -> Vec2 {
        self.pivot_at(time) + self.body.offset
    }

    #[inline]
    pub fn travels(&self) -> bool {
        self.velocity != Vec2::ZERO || self.leap != Vec2::ZERO
    }

    #[inline]
    pub fn swept_bounds(&self) -> Bounds {
        let (Bounds { min, max }, travel) =
            (self.body.bounds(), self.velocity * self.until.ticks_since(self.since));
        let (from, to) = (-self.leap, travel);
        // Half the sum of a vector and its size is its part above zero, with no branch.
        let size = |step: Vec2| Vec2::new(step.x.abs(), step.y.abs());
        let (middle, spread) = ((from + to) * 0.5, (size(from) + size(to)) * 0.5);
        Bounds { min: min + (middle - spread), max: max + (middle + spread) }
    }
}

/// When a chord at a constant velocity, in pixels a second, had best end.
#[inline]
fn end_of_straight(body: &Body, velocity: Vec2, now: Moment, rate: Rate) -> Moment {
    let speed = velocity.x.abs().max(velocity.y.abs());
    let frames = BEST_TRAVEL * body.hull.reach() * f64::from(rate.fps()) / speed;
    let frames = u64::from(frames as u32).clamp(1, LONGEST_CHORD - 1);
    (Rate::frame_after(now.floor()) + Rate::tick_of_frame(frames - 1)).into()
}

fn ring_slot(frame_end: Moment) -> usize {
    (frame_end.floor() / Rate::tick_of_frame(1) % LONGEST_CHORD) as usize
}

impl World {
    /// Gives a new chord to each shape that needs one, and queues its meetings.
    pub fn plan_contacts(&mut self) -> Result<()> {
        self.contacts.take_in_watch_changes(&self.scene);
        if self.contacts.stale.is_empty() {
            return Ok(());
        }
        self.contacts.round += 1;
        let mut stale = std::mem::take(&mut self.contacts.stale);
        for (index, &id) in stale.iter().enumerate() {
            stale.get(index + LOOK_AHEAD).into_iter().for_each(|&later| self.prefetch(later));
            self.chart(id)?;
        }
        self.contacts.survey(&stale, self.now, self.scene.size())?;
        stale.clear();
        self.contacts.stale = stale;
        Ok(())
    }

    /// To be called at each frame, where chords and holds end.
    pub fn end_chords(&mut self) -> Result<()> {
        while let Some(id) = self.contacts.held.pop() {
            // The contacts that it was not told of are then found anew.
            if std::mem::take(&mut self.contacts[id].is_squeezed) {
                self.contacts.withdraw(id);
            }
            self.set_held(id, false)?;
        }
        let slot = ring_slot(self.now);
        let mut ending = std::mem::take(&mut self.contacts.ending[slot]);
        for (id, round) in ending.drain(..) {
            if self.contacts[id].charted == round {
                self.contacts.renew(id);
            }
        }
        self.contacts.ending[slot] = ending;
        Ok(())
    }

    /// In a large scene a shape's state is out of the cache, so it is asked for ahead of its turn.
    #[inline]
    pub(super) fn prefetch(&self, id: NodeId) {
        self.scene.prefetch(id);
        prefetch(&self.drives, id.index());
        self.contacts.prefetch(id);
        self.contacts.broad.iter().for_each(|broad| broad.prefetch(id.0));
    }

    #[inline]
    fn chart(&mut self, id: NodeId) -> Result<()> {
        match self.plain_velocity(id).filter(|&velocity| velocity != Vec2::ZERO) {
            Some(velocity) => self.turn_chord(id, velocity)?,
            None => self.replace_chord(id)?,
        }
        self.file_chord(id);
        Ok(())
    }

    /// The velocity of a shape that moves by nothing else, in the world's own space.
    #[inline]
    pub(super) fn plain_velocity(&self, id: NodeId) -> Option<Vec2> {
        let drive = &self.drives[id.index()];
        let is_plain =
            self.contacts[id].is_plain && !drive.driven().meets(Mask::GEOMETRY | Mask::STEERING);
        let motion = drive.motion.as_ref().filter(|motion| is_plain && !motion.is_accelerated())?;
        Some(motion.velocity)
    }

    #[inline]
    fn turn_chord(&mut self, id: NodeId, velocity: Vec2) -> Result<()> {
        self.sync(id)?;
        let sensor = &mut self.contacts[id];
        sensor.is_rebounding = self.drives[id.index()].has_bounced;
        if let Some(chord) = &mut sensor.chord {
            (chord.body.pivot, chord.since) = (self.scene[id].pos, self.now);
            chord.until = end_of_straight(&chord.body, velocity, self.now, self.rate);
            chord.velocity = velocity / self.rate.ticks_per_second();
        }
        Ok(())
    }

    #[inline(never)]
    fn replace_chord(&mut self, id: NodeId) -> Result<()> {
        let sides = self
            .scene
            .lineage(id)
            .fold(Sides::NEITHER, |sides, id| sides.with(self.contacts[id].own_sides));
        let is_live = sides != Sides::NEITHER && self.scene[id].on_canvas;
        let chord = if is_live { self.chord_of(id)? } else { None };

        let rebounds = |id: NodeId| {
            self.drives[id.index()].has_bounced
                && self.is_moving(id)
                && !self.drives[id.index()].is_held
        };
        let is_rebounding = self.scene.lineage(id).any(rebounds);
        let is_straight =
            |chord: &Chord| chord.course == Course::Straight && chord.leap == Vec2::ZERO;
        let is_plain = chord.as_ref().is_some_and(is_straight)
            && self.scene.parent_to_world(id) == Transform::IDENTITY
            && !self.scene.lineage(id).skip(1).any(rebounds);

        let sensor = &mut self.contacts[id];
        (sensor.is_rebounding, sensor.is_plain) = (is_rebounding, is_plain);
        let old_sides = std::mem::replace(&mut sensor.sides, sides);
        if sensor.chord.is_some() && (chord.is_none() || old_sides != sides) {
            self.contacts.broad[old_sides.index()].remove(id.0);
        }
        self.contacts[id].chord = chord;
        Ok(())
    }

    /// Voids what was queued for a shape's old chord, and makes the new one known.
    #[inline]
    fn file_chord(&mut self, id: NodeId) {
        let contacts = &mut self.contacts;
        let (round, newest_watch) = (contacts.round, contacts.newest_watch);
        let sensor = &mut contacts[id];
        (sensor.is_stale, sensor.has_jumped) = (false, false);
        sensor.charted_before = std::mem::replace(&mut sensor.charted, round);
        sensor.witness = sensor
            .witness
            .max(std::mem::replace(&mut sensor.newest_watch_when_charted, newest_watch));
        let Some(chord) = &sensor.chord else { return };
        let (bounds, bubble, until) = (chord.swept_bounds(), Bubble::of(chord), chord.until);
        let sides = sensor.sides;
        sensor.swept = bounds;
        contacts.broad[sides.index()].insert(id.0, bounds);
        contacts.bubbles[id.index()] = bubble;
        let frame_end = Moment::from(Rate::frame_after(self.now.floor()));
        if until < frame_end {
            contacts.queue.push_chord_end(id.into(), round, until);
        }
        if until.floor() < Rate::NEVER {
            contacts.ending[ring_slot(until.max(frame_end))].push((id, round));
        }
    }

    fn chord_of(&mut self, id: NodeId) -> Result<Option<Chord>> {
        let (mut course, mut until) = self.course_of(id);
        let own_velocity =
            self.drives[id.index()].motion.map_or(Vec2::ZERO, |motion| motion.velocity);
        self.freshen_parents(id)?;
        self.freshen(id, Mask::GEOMETRY)?;
        let Some(mut body) = body_of(&self.scene, id) else { return Ok(None) };

        let follows_ends = self.drives[id.index()].driven().meets(Mask::ENDS);
        if follows_ends {
            let middle = self.pivot_of(id)?;
            (body.pivot, body.offset) = (middle, body.origin() - middle);
        }

        let mut leap = Vec2::ZERO;
        let sensor = &self.contacts[id];
        if let Some(old) = sensor.chord.as_ref().filter(|old| {
            old.course != Course::Straight && old.follows_ends == follows_ends && !sensor.has_jumped
        }) {
            let off_chord = body.pivot - old.pivot_at(self.now);
            if off_chord.length() > ROUNDING {
                if self.now >= old.until {
                    leap = off_chord;
                } else {
                    // Going on from the chord, not from the curve, leaves no stretch unswept.
                    body.pivot -= off_chord;
                    course = course.max(Course::Curved);
                }
            }
        }
        if course == Course::Straight && own_velocity == Vec2::ZERO && leap == Vec2::ZERO {
            return Ok(Some(Chord::standing(body)));
        }
        let velocity = if course == Course::Straight {
            let velocity = self.scene.parent_to_world(id).vector(own_velocity);
            until = end_of_straight(&body, velocity, self.now, self.rate);
            velocity / self.rate.ticks_per_second()
        } else {
            let end = self.look_ahead(until, |world| world.pivot_of(id))?;
            (end - body.pivot) / until.ticks_since(self.now)
        };
        Ok(Some(Chord { body, velocity, since: self.now, until, leap, course, follows_ends }))
    }

    pub(super) fn pivot_of(&mut self, id: NodeId) -> Result<Vec2> {
        self.freshen_parents(id)?;
        if self.drives[id.index()].driven().meets(Mask::ENDS) {
            self.freshen(id, Mask::GEOMETRY)?;
            return Ok(self
                .scene
                .to_world(id)
                .point(self.scene[id].own_box().unwrap_or_default().center()));
        }
        self.freshen(id, Mask::POSITION)?;
        Ok(self.scene.parent_to_world(id).point(self.scene[id].pos))
    }

    /// A chord also ends where a tween does, and at the top of a throw or a hop, so that the shortest
    /// hop still leaves the floor.
    #[inline]
    fn course_of(&self, shape: NodeId) -> (Course, Moment) {
        let mut course = Course::Straight;
        let mut until = Moment::from(Rate::frame_after(self.now.floor()));
        let mut end_by = |time: Moment| {
            if time.ticks_since(self.now) >= 1.0 {
                until = until.min(time);
            }
        };
        for id in self.scene.lineage(shape) {
            let drive = &self.drives[id.index()];
            if drive.bound.meets(Mask::GEOMETRY) || self.scene[id].fixed {
                course = Course::Bound;
            }
            if drive.tweened.meets(Mask::GEOMETRY) {
                course = course.max(Course::Curved);
                drive
                    .tweens
                    .iter()
                    .filter(|tween| Mask::POSITION.has(tween.prop))
                    .for_each(|tween| end_by(tween.span.end.into()));
            }
            if let Some(motion) = drive
                .motion
                .as_ref()
                .filter(|motion| motion.is_accelerated() || (id != shape && !motion.is_still()))
            {
                course = course.max(Course::Curved);
                motion
                    .apex(self.rate)
                    .into_iter()
                    .chain(drive.rare.as_ref().and_then(|rare| rare.rebound.top_of_hop))
                    .for_each(&mut end_by);
            }
        }
        (course, until)
    }
}

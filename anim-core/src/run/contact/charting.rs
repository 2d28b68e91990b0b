//! Works out a shape's chord, and when it is to be renewed.

use super::Contacts;
use super::body::body_of;
use super::chord::{Chord, Course, Figure, ROUNDING};
use super::endings::LONGEST_CHORD;
use super::sensors::SensorId;
use super::watchers::Sides;
use crate::Result;
use crate::run::world::{Mask, World};
use crate::scene::NodeId;
use crate::value::{Moment, Rate, Tick, Transform, Vec2, prefetch};

/// A longer chord needs renewing less often, but has more neighbours. As a share of the shape's reach.
const BEST_TRAVEL: f64 = 2.0;

/// When a chord at a constant velocity, in pixels a second, had best end.
#[inline]
fn end_of_straight(reach: f64, velocity: Vec2, frame_end: Tick, rate: Rate) -> Tick {
    let (across, down) = (velocity.x.abs(), velocity.y.abs());
    let speed = if across > down { across } else { down };
    let frames = BEST_TRAVEL * reach * f64::from(rate.fps()) / speed;
    frame_end + Rate::tick_of_frame(u64::from(frames as u32).clamp(1, LONGEST_CHORD - 1) - 1)
}

impl Contacts {
    fn renew_ending_chords(&mut self, frame_end: Tick) {
        let first = self.stale.len();
        let mut kept = first;
        self.endings.take(frame_end, &mut self.stale);
        for index in first..self.stale.len() {
            if let Some(&later) = self.stale.get(index + 32) {
                prefetch(&self.chords, SensorId::of_shape(later).index());
            }
            let id = self.stale[index];
            let chord = &mut self.chords[SensorId::of_shape(id).index()];
            if !chord.is_stale() {
                chord.set_stale(true);
                self.stale[kept] = id;
                kept += 1;
            }
        }
        self.stale.truncate(kept);
    }
}

impl World {
    /// To be called at each frame, where chords and holds end.
    pub fn end_chords(&mut self) -> Result<()> {
        while let Some(id) = self.contacts.held.pop() {
            // The contacts that it was not told of are then found anew.
            if std::mem::take(&mut self.contacts[id].is_squeezed) {
                self.contacts.withdraw(id);
            }
            self.set_held(id, false)?;
        }
        self.contacts.open_frame_after(self.now);
        self.contacts.renew_ending_chords(self.now.floor());
        Ok(())
    }

    #[inline(always)]
    pub(super) fn chart(&mut self, id: NodeId, frame_end: Tick) -> Result<()> {
        if !self.turn_chord(id, frame_end)? {
            self.replace_chord(id)?;
        }
        self.date_chord(id, frame_end);
        Ok(())
    }

    /// The short way, for a plain shape that is on the move. Returns whether it is one.
    #[inline(always)]
    fn turn_chord(&mut self, id: NodeId, frame_end: Tick) -> Result<bool> {
        let (sensor, drive) = (&mut self.contacts[id], &self.drives[id.index()]);
        let Some(motion) =
            drive.motion.as_ref().filter(|motion| sensor.is_plain && !motion.velocity.is_zero())
        else {
            return Ok(false);
        };
        sensor.is_rebounding = drive.has_bounced;
        let chord = &mut self.contacts.chords[SensorId::of_shape(id).index()];
        chord.pivot = motion.glided_to(self.now, self.rate)?;
        let until = end_of_straight(chord.reach, motion.velocity, frame_end, self.rate);
        chord.set_out(self.now, until, motion.velocity / self.rate.ticks_per_second());
        Ok(true)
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
        let is_straight = |(_, figure): &(Chord, Figure)| {
            figure.course == Course::Straight && figure.leap == Vec2::ZERO
        };
        let is_plain = chord.as_ref().is_some_and(is_straight)
            && self.is_free_to_glide(id)
            && self.scene.parent_to_world(id) == Transform::IDENTITY
            && !self.scene.lineage(id).skip(1).any(rebounds);

        let sensor = &mut self.contacts[id];
        (sensor.is_rebounding, sensor.is_plain) = (is_rebounding, is_plain);
        let old_sides = std::mem::replace(&mut sensor.sides, sides);
        if std::mem::take(&mut sensor.has_chord) && (chord.is_none() || old_sides != sides) {
            self.contacts.broad[old_sides.index()].remove(SensorId::of_shape(id).0);
        }
        if let Some((chord, figure)) = chord {
            self.contacts.set_chord(id.into(), chord, figure);
        }
        Ok(())
    }

    /// Voids what was queued for a shape's old chord, and notes when the new one ends.
    #[inline(always)]
    fn date_chord(&mut self, shape: NodeId, frame_end: Tick) {
        let (contacts, id) = (&mut self.contacts, SensorId::of_shape(shape));
        let (round, newest_watch) = (contacts.round, contacts.newest_watch);
        let charted_before = std::mem::replace(&mut contacts.charted[id.index()], round);
        let sensor = &mut contacts[id];
        (sensor.has_jumped, sensor.charted_before) = (false, charted_before);
        sensor.witness = sensor
            .witness
            .max(std::mem::replace(&mut sensor.newest_watch_when_charted, newest_watch));
        let until = if sensor.has_chord { contacts.chord(id).until() } else { Rate::NEVER };
        if until < frame_end {
            contacts.appoint_chord_end(id, until);
        }
        if until < Rate::NEVER {
            contacts.endings.note(shape, until.max(frame_end));
        } else {
            contacts.endings.forget(shape);
        }
    }

    fn chord_of(&mut self, id: NodeId) -> Result<Option<(Chord, Figure)>> {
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
        if let Some((old, figure)) = self.contacts.chord_and_figure(id.into())
            && figure.course != Course::Straight
            && figure.follows_ends == follows_ends
            && !self.contacts[id].has_jumped
        {
            let off_chord = body.pivot - old.pivot_at(self.now);
            if off_chord.length() > ROUNDING {
                if self.now >= old.until().into() {
                    leap = off_chord;
                } else {
                    // Going on from the chord, not from the curve, leaves no stretch unswept.
                    body.pivot -= off_chord;
                    course = course.max(Course::Curved);
                }
            }
        }
        let figure = Figure { hull: body.hull, offset: body.offset, leap, course, follows_ends };
        let mut chord = Chord::standing(body.pivot, &figure);
        if course == Course::Straight && own_velocity == Vec2::ZERO && leap == Vec2::ZERO {
            return Ok(Some((chord, figure)));
        }
        let velocity = if course == Course::Straight {
            let velocity = self.scene.parent_to_world(id).vector(own_velocity);
            until = end_of_straight(
                chord.reach,
                velocity,
                Rate::frame_after(self.now.floor()),
                self.rate,
            );
            velocity / self.rate.ticks_per_second()
        } else {
            let end = self.look_ahead(until.into(), |world| world.pivot_of(id))?;
            (end - chord.pivot) / Moment::from(until).ticks_since(self.now)
        };
        chord.set_out(self.now, until, velocity);
        Ok(Some((chord, figure)))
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
    fn course_of(&self, shape: NodeId) -> (Course, Tick) {
        let mut course = Course::Straight;
        let mut until = Rate::frame_after(self.now.floor());
        let mut end_by = |time: Moment| {
            if time.ticks_since(self.now) >= 1.0 {
                until = until.min(time.ceil());
            }
        };
        for id in self.scene.lineage(shape) {
            let drive = &self.drives[id.index()];
            if drive.bound.meets(Mask::GEOMETRY) || self.scene[id].fixed {
                course = Course::Bound;
            }
            if drive.tweened.meets(Mask::GEOMETRY) {
                course = course.max(Course::Curved);
                self.tweens
                    .of(drive.first_tween)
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

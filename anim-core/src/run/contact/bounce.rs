//! `bounce s`, and how any bounce sets a shape off.

use std::rc::Rc;

use smallvec::SmallVec;

use super::hits::{End, Hit};
use super::mutual::Answer;
use super::push::Pushes;
use super::rest::Rest;
use crate::Result;
use crate::run::world::{Mask, World};
use crate::scene::{NodeId, Prop};
use crate::value::{Moment, Rate, Transform, Vec2};

/// What a shape remembers of its bounces.
#[derive(Clone, Default)]
pub(crate) struct Rebound {
    pub(super) last: Option<Reflection>,
    pub(super) answer: Option<Answer>,
    pub(super) pushes: Option<Pushes>,
    pub top_of_hop: Option<Moment>,
    pub(super) rests: Vec<Rest>,
}

/// The bounces of one instant, which count as one.
#[derive(Clone)]
pub(super) struct Reflection {
    at: Moment,
    before: Vec2,
    after: Vec2,
    walls: SmallVec<[Wall; 2]>,
}

/// Allows the velocities that go along `normal` at least as fast as the wall itself does.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Wall {
    pub normal: Vec2,
    pub speed: f64,
}

impl Wall {
    pub fn excess(self, velocity: Vec2) -> f64 {
        velocity.dot(self.normal) - self.speed
    }

    fn allows(self, velocity: Vec2) -> bool {
        self.excess(velocity) >= -1e-9 * (1.0 + velocity.length())
    }
}

/// The vector nearest to `wanted` that all the walls allow, if any is.
pub(super) fn nearest_allowed(wanted: Vec2, walls: &[Wall]) -> Option<Vec2> {
    let along_one = walls.iter().map(|wall| wanted - wall.normal * wall.excess(wanted).min(0.0));
    let in_a_corner = walls.iter().enumerate().flat_map(|(index, a)| {
        walls[..index].iter().filter(|b| a.normal.cross(b.normal).abs() > 1e-9).map(move |b| {
            (a.normal.perpendicular() * b.speed - b.normal.perpendicular() * a.speed)
                / a.normal.cross(b.normal)
        })
    });
    let allowed = along_one
        .chain(in_a_corner)
        .filter(|&candidate| walls.iter().all(|wall| wall.allows(candidate)));
    allowed.min_by(|&a, &b| (a - wanted).length().total_cmp(&(b - wanted).length()))
}

fn reflected(velocity: Vec2, walls: &[Wall], restitution: f64) -> Option<Vec2> {
    nearest_allowed(velocity, walls).map(|stopped| stopped + (stopped - velocity) * restitution)
}

/// The space that a shape's `velocity` is in.
#[derive(Clone, Copy)]
pub(super) struct FrameOfReference {
    pub axes: Transform,
    /// The velocity that its groups give it, in the world.
    carried: Vec2,
}

impl FrameOfReference {
    pub const WORLD: Self = Self { axes: Transform::IDENTITY, carried: Vec2::ZERO };

    #[inline]
    pub fn to_world(self, velocity: Vec2) -> Vec2 {
        self.axes.vector(velocity) + self.carried
    }

    #[inline]
    pub fn to_own(self, velocity: Vec2) -> Vec2 {
        if self.axes.x_axis == Transform::IDENTITY.x_axis {
            return velocity - self.carried;
        }
        self.axes.inverse().unwrap_or(Transform::IDENTITY).vector(velocity - self.carried)
    }

    /// A surface of the world, as the shape sees it.
    pub fn wall(self, normal: Vec2, velocity: Vec2) -> Wall {
        let normal = self
            .axes
            .inverse()
            .map_or(normal, |inverse| inverse.vector(normal) * self.axes.scale());
        Wall { normal, speed: self.to_own(velocity).dot(normal) }
    }
}

impl World {
    /// Near enough to measure a velocity by.
    pub(super) fn soon(&self) -> Moment {
        self.now.later_by(Rate::tick_of_frame(1) as f64 / 16.0)
    }

    #[inline]
    pub(super) fn frame_of_reference(&mut self, id: NodeId) -> Result<FrameOfReference> {
        if self.contacts[id].is_plain {
            return self.sync(id).map(|()| FrameOfReference::WORLD);
        }
        self.frame_of_groups(id)
    }

    /// To be repeated after a look ahead, which leaves all that it has read at the later time.
    pub(super) fn freshen_course(&mut self, id: NodeId) -> Result<()> {
        self.freshen_parents(id)?;
        self.freshen(id, Mask::POSITION | Mask::STEERING)
    }

    fn frame_of_groups(&mut self, id: NodeId) -> Result<FrameOfReference> {
        self.freshen_course(id)?;
        let (axes, pos) = (self.scene.parent_to_world(id), self.scene[id].pos);
        if !self.scene.lineage(id).skip(1).any(|group| self.drives[group.index()].is_lively()) {
            return Ok(FrameOfReference { axes, carried: Vec2::ZERO });
        }
        let soon = self.soon();
        let carried_to = self.look_ahead(soon, |world| {
            world.freshen_parents(id)?;
            Ok(world.scene.parent_to_world(id).point(pos))
        })?;
        self.freshen_course(id)?;
        Ok(FrameOfReference {
            axes,
            carried: (carried_to - axes.point(pos)) / self.rate.seconds_between(self.now, soon),
        })
    }

    pub(super) fn is_part_of(&self, end: &End, shape: NodeId) -> bool {
        self.is_current(end)
            && end.id.shape().is_some_and(|id| self.scene.lineage(id).any(|id| id == shape))
    }

    /// The task's last hit, with this shape on side `a`.
    pub(super) fn hit_of(&self, shape: NodeId) -> Result<Rc<Hit>> {
        let hit = self.last_hit("`bounce`")?;
        Ok(if !self.is_part_of(&hit.ends[0], shape) && self.is_part_of(&hit.ends[1], shape) {
            Rc::new(hit.seen_from_b())
        } else {
            hit.clone()
        })
    }

    pub fn bounce(&mut self, id: NodeId) -> Result<()> {
        let hit = self.hit_of(id)?;
        if self.bounce_mutually(id, &hit)? {
            return Ok(());
        }
        let wall = self.frame_of_reference(id)?.wall(hit.contact.normal, hit.ends[1].velocity);
        self.push_clear(id, &hit, wall)?;
        let (velocity, restitution) = (self.scene[id].velocity, self.restitution_of(id)?);
        let (now, rebound) = (self.now, &mut self.drives[id.index()].rare().rebound);

        let merged =
            rebound.last.take().filter(|last| last.at == now && last.after == velocity).and_then(
                |mut last| {
                    if last.walls.len() < 16
                        && last.walls.iter().all(|known| {
                            known.normal.dot(wall.normal) < 1.0 - 1e-12 || known.speed < wall.speed
                        })
                    {
                        last.walls.push(wall);
                    }
                    last.after = reflected(last.before, &last.walls, restitution)
                        .filter(|&after| wall.allows(after))?;
                    Some(last)
                },
            );
        let reflection = merged.unwrap_or_else(|| Reflection {
            at: now,
            before: velocity,
            after: velocity - wall.normal * (wall.excess(velocity).min(0.0) * (1.0 + restitution)),
            walls: smallvec::smallvec![wall],
        });
        let after = rebound.last.insert(reflection).after;
        self.leave_surface(id, &hit, after, wall, Vec2::ZERO)?;
        self.note_lone_bounce(id, &hit, velocity);
        Ok(())
    }

    /// A handler that turns a shape away by assigning its velocity has made a bounce of its own.
    pub(in crate::run) fn note_own_bounce(&mut self, id: NodeId) -> Result<()> {
        let Some(hit) = self
            .hit_of(id)
            .ok()
            .filter(|hit| hit.at == self.now && self.is_part_of(&hit.ends[0], id))
        else {
            return Ok(());
        };
        let wall = self.frame_of_reference(id)?.wall(hit.contact.normal, hit.ends[1].velocity);
        let node = &self.scene[id];
        if node.acceleration.dot(wall.normal) < 0.0 && wall.allows(node.velocity) {
            self.leave_surface(id, &hit, node.velocity, wall, Vec2::ZERO)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn restitution_of(&mut self, id: NodeId) -> Result<f64> {
        self.freshen_if_driven(id, Mask::of(Prop::Restitution))?;
        Ok(self.scene[id].restitution.max(0.0))
    }

    /// Sets the velocity after a bounce off a wall that accelerates by `pull_of_wall`.
    pub(super) fn leave_surface(
        &mut self,
        id: NodeId,
        hit: &Hit,
        velocity: Vec2,
        wall: Wall,
        pull_of_wall: Vec2,
    ) -> Result<()> {
        let pressing = -(self.scene[id].acceleration - pull_of_wall).dot(wall.normal);
        let is_pressed = pressing > 0.0 && self.scene[id].acceleration.dot(wall.normal) < 0.0;
        let velocity =
            if is_pressed { self.hop_or_rest(id, hit, velocity, wall, pressing) } else { velocity };
        if is_pressed && velocity == self.scene[id].velocity {
            self.after_change(id, Mask::STEERING, false);
        }
        self.set_off(id, velocity)?;
        if self.bounces_off(id, &hit.ends[0]) {
            self.note_bounce(hit);
        }
        Ok(())
    }

    /// Gives a plain or synced shape its velocity.
    #[inline(always)]
    pub(super) fn set_off(&mut self, id: NodeId, velocity: Vec2) -> Result<()> {
        if self.contacts[id].is_plain && velocity != self.scene[id].velocity && velocity.is_finite()
        {
            self.turn_glide(id, velocity)?;
            self.contacts.renew(id);
        } else {
            self.assign_changed_axes(id, velocity)?;
        }
        self.drives[id.index()].has_bounced = true;
        Ok(())
    }

    /// An axis that stays as it is keeps its tween or its bind.
    #[inline(never)]
    fn assign_changed_axes(&mut self, id: NodeId, velocity: Vec2) -> Result<()> {
        let old = self.scene[id].velocity;
        match (velocity.x != old.x, velocity.y != old.y) {
            (false, false) => {}
            _ if velocity.is_finite()
                && !self.drives[id.index()].driven().meets(Mask::VELOCITY) =>
            {
                self.scene[id].velocity = velocity;
                self.after_change(id, Mask::VELOCITY, false);
            }
            (true, true) => self.assign(id, Prop::Velocity, velocity.into())?,
            (true, false) => self.assign(id, Prop::VelocityX, velocity.x.into())?,
            (false, true) => self.assign(id, Prop::VelocityY, velocity.y.into())?,
        }
        Ok(())
    }

    #[inline]
    pub(super) fn bounces_off(&self, id: NodeId, own_end: &End) -> bool {
        self.is_part_of(own_end, id) && self.is_moving(id)
    }

    pub(super) fn note_bounce(&mut self, hit: &Hit) {
        let [a, b] = hit.ends.map(|end| end.serial);
        if let Some(meeting) = self.contacts.meetings.get_mut([a.min(b), a.max(b)]) {
            meeting.bounced = true;
        }
    }
}

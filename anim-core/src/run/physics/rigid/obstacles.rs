//! What a simulated group is `against`, in that group's space.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::bodies::{Bodies, Body};
use super::chunks::{Chunks, Map};
use super::pieces::{are_alike, pieces_of, surface_of};
use super::quantities::{Counts, Pose, Role, Surface};
use super::world::{BodyId, STEP, ShapeId, World};
use crate::Result;
use crate::collide::Anatomy;
use crate::limits::MAX_BODY_DISTANCE;
use crate::program::Edge;
use crate::run::hit::{Collider, body_of_edge};
use crate::run::physics::guided::Errand;
use crate::run::stage::{BodySet, Evaluator, Member, Memo, Stage, guiding};
use crate::scene::{Aspects, NodeId, SceneView};
use crate::value::{Bounds, Moment, Transform, Vec2};

/// How far an edge reaches past the canvas. A longer one would be less exact.
const EDGE: f64 = MAX_BODY_DISTANCE / 4.0;

/// From the own space of a shape, or of the world, to that of a group.
pub(super) fn place_in(
    group: NodeId,
    id: Option<NodeId>,
    view: &mut Evaluator<'_, impl Memo>,
) -> Result<Transform> {
    let mut to_world = |id: NodeId| -> Result<Transform> {
        view.evaluate_groups(id)?;
        view.evaluate(id, Aspects::PLACEMENT)?;
        Ok(view.to_world(id))
    };
    let back = to_world(group)?.inverse().unwrap_or(Transform::IDENTITY);
    Ok(back.after(id.map(to_world).transpose()?.unwrap_or(Transform::IDENTITY)))
}

#[derive(Clone)]
struct Obstacle {
    collider: Collider,
    handle: BodyId,
    role: Role,
    /// When it was last looked at.
    pose: Pose,
    anatomy: Option<Anatomy>,
    surface: Surface,
    pieces: Vec<ShapeId>,
    chunks: Chunks,
    /// Its tiles have changed or are moving, so bodies that sleep need their chunks looked at too.
    is_restless: bool,
}

#[derive(Clone, Default)]
struct Target {
    /// It is the same set for as long as nothing in it changes.
    set: Option<Rc<BodySet>>,
    /// By serial.
    obstacles: BTreeMap<u64, Obstacle>,
    tile_maps: Vec<u64>,
    has_begun: bool,
}

#[derive(Clone, Default)]
pub(super) struct Obstacles {
    targets: Vec<Target>,
    space: Option<Transform>,
}

impl Obstacles {
    /// Brings the world up to date with the stage.
    pub fn take_in(
        &mut self,
        has_news: bool,
        bodies: &mut Bodies,
        world: &mut World,
        errand: &mut Errand<'_>,
        until: Moment,
    ) -> Result<()> {
        let (group, named, stage) =
            (errand.guidance.shape.id(), &errand.guidance.against.0, &mut *errand.stage);
        let space = place_in(group, None, &mut stage.present())?;
        let is_stale = self.space.replace(space) != Some(space) || has_news;
        self.targets.resize_with(named.len(), Target::default);
        for (target, named) in self.targets.iter_mut().zip(named) {
            let set = stage.present().bodies_of(named)?;
            if !target.set.replace(set.clone()).is_some_and(|last| Rc::ptr_eq(&last, &set))
                || is_stale
            {
                target.refresh(&set, group, world, stage, until)?;
            }
            for serial in &target.tile_maps {
                if let Some(map) = target.obstacles.get_mut(serial) {
                    map.lay_tiles(bodies, world)?;
                }
            }
        }
        Ok(())
    }

    /// Returns what they have in the world.
    pub fn validate(&self) -> Counts {
        let all = || self.targets.iter().flat_map(|target| target.obstacles.values());
        let pieces = all().map(|it| it.pieces.len() + it.chunks.validate()).sum();
        Counts { bodies: all().count(), pieces, joints: 0 }
    }

    /// Where one was before the last step.
    pub fn origin_of(handle: BodyId, world: &World) -> Vec2 {
        world.pose(handle).pos - world.speeds(handle).velocity * STEP
    }
}

impl Target {
    fn refresh(
        &mut self,
        set: &BodySet,
        group: NodeId,
        world: &mut World,
        stage: &mut Stage,
        until: Moment,
    ) -> Result<()> {
        let (mut old, has_begun) =
            (std::mem::take(&mut self.obstacles), std::mem::replace(&mut self.has_begun, true));
        self.tile_maps.clear();
        let is_moved = stage.scene().lineage(group).any(|id| stage.drivers()[id].is_active());
        for member @ &Member { collider, .. } in set.members() {
            let id = collider.shape();
            if id.is_some_and(|id| stage.scene().lineage(id).skip(1).any(|outer| outer == group)) {
                continue;
            }
            id.into_iter().for_each(|id| guiding::warn_if_one_way(stage, id));
            let place = place_in(group, id, &mut stage.present())?;
            let (pose, scene) = (Pose::of(place), stage.scene());
            if world.unit.is_too_far(pose.pos / 2.0) || !place.is_regular() {
                continue;
            }
            let own = pose.inverse().after(place);
            let anatomy = match (id, collider.edge()) {
                (Some(id), _) => scene[id].body_under(own).map(|body| body.anatomy()),
                (_, edge) => edge.map(|edge| slab_of(edge, scene.size(), own)),
            };
            let surface = id.map_or(surface_of_an_edge(), |id| surface_of(id, None, scene));
            let serial = id.map_or(0, |id| scene[id].serial);
            let mut obstacle = old
                .remove(&serial)
                .unwrap_or_else(|| Obstacle::new(collider, pose, surface, world));
            let is_newcomer = has_begun && obstacle.anatomy.is_none();
            obstacle.reshape(anatomy, surface, world);
            if is_newcomer {
                obstacle.stir(world);
            }
            let moves = is_moved || member.is_active(stage.drivers(), scene);
            let goal =
                moves.then(|| place_in(group, id, &mut stage.forecast(until))).transpose()?;
            obstacle.steer(pose, goal.map(Pose::of), world);
            self.tile_maps
                .extend(matches!(obstacle.anatomy, Some(Anatomy::Tiles { .. })).then_some(serial));
            self.obstacles.insert(serial, obstacle);
        }
        old.values().for_each(|gone| world.remove_body(gone.handle));
        Ok(())
    }
}

fn surface_of_an_edge() -> Surface {
    Surface { friction: 0.6, restitution: 0.0 }
}

fn slab_of(edge: Edge, canvas: Vec2, place: Transform) -> Anatomy {
    let mut slab = Bounds { min: Vec2::ZERO, max: canvas }.grown(EDGE);
    let side = body_of_edge(edge, canvas).pivot;
    match edge {
        Edge::Left => slab.max.x = side.x,
        Edge::Right => slab.min.x = side.x,
        Edge::Top => slab.max.y = side.y,
        Edge::Bottom => slab.min.y = side.y,
    }
    Anatomy::Polygon {
        corners: slab.corners().map(|corner| place.point(corner)).into(),
        radius: 0.0,
        is_convex: true,
    }
}

impl Obstacle {
    fn new(collider: Collider, pose: Pose, surface: Surface, world: &mut World) -> Self {
        let (handle, role) = (world.add_body(Role::Fixed, pose), Role::Fixed);
        Self {
            collider,
            handle,
            role,
            pose,
            anatomy: None,
            surface,
            pieces: Vec::new(),
            chunks: Chunks::default(),
            is_restless: true,
        }
    }

    fn reshape(&mut self, anatomy: Option<Anatomy>, surface: Surface, world: &mut World) {
        let is_alike =
            anatomy.as_ref().zip(self.anatomy.as_ref()).is_some_and(|(a, b)| are_alike(a, b));
        let is_resurfaced = std::mem::replace(&mut self.surface, surface) != surface;
        if is_alike && !is_resurfaced {
            return;
        }
        let has_tiles = matches!(anatomy, Some(Anatomy::Tiles { .. }));
        if is_resurfaced || !has_tiles {
            world.wake_touching(self.handle);
            self.pieces.extend(std::mem::take(&mut self.chunks).into_pieces());
        }
        self.pieces.drain(..).for_each(|piece| world.remove_piece(piece));
        let unit = world.unit;
        let pieces = anatomy
            .iter()
            .filter(|_| !has_tiles)
            .flat_map(|anatomy| pieces_of(anatomy, self.role, unit));
        self.pieces.extend(
            pieces.filter_map(|piece| world.add_piece(self.handle, &piece, surface, self.collider)),
        );
        if !self.pieces.is_empty() {
            world.finish_pieces(self.handle);
        }
        if self.anatomy.is_some() && !has_tiles {
            self.stir(world);
        }
        (self.anatomy, self.is_restless) = (anatomy, true);
    }

    /// Only one that moves wakes the bodies that it comes to touch.
    fn stir(&mut self, world: &mut World) {
        if std::mem::replace(&mut self.role, Role::Driven) != Role::Driven {
            world.set_role(self.handle, Role::Driven);
        }
        world.wake(self.handle);
    }

    /// With no goal it stands still, and any change of its pose is a jump.
    fn steer(&mut self, pose: Pose, goal: Option<Pose>, world: &mut World) {
        let is_elsewhere = std::mem::replace(&mut self.pose, pose) != pose;
        if self.role == Role::Fixed && !is_elsewhere && goal.is_none_or(|goal| goal == pose) {
            return;
        }
        if self.role == Role::Fixed {
            self.stir(world);
        }
        // One that has set off since the last step must not catch up at twice its speed.
        let lag = (pose.pos - world.pose(self.handle).pos).length();
        if is_elsewhere
            && goal.is_none_or(|goal| {
                lag > 0.01 * world.unit.pixel && lag <= 2.0 * (goal.pos - pose.pos).length()
            })
        {
            world.set_pose(self.handle, pose);
        }
        world.head_for(self.handle, goal.unwrap_or(pose));
        self.is_restless |= is_elsewhere;
    }

    fn lay_tiles(&mut self, bodies: &mut Bodies, world: &mut World) -> Result<()> {
        let Some(Anatomy::Tiles { tiles, origin }) = &self.anatomy else { return Ok(()) };
        let to_tiles = Transform::shift(-*origin).after(self.pose.inverse());
        let margin = 8.0 * world.unit.pixel;
        let drift = world.speeds(self.handle).velocity.length();
        let cells_near = |body: &Body| {
            let reach =
                2.0 * (body.reach + (body.speeds.velocity.length() + drift) * STEP) + margin;
            tiles.span(Bounds::around(to_tiles.point(body.pose.pos), Vec2::new(reach, reach)))
        };
        let (handle, surface, collider) = (self.handle, self.surface, self.collider);
        let map = Map { tiles, origin: *origin, handle, surface, collider };
        if self.is_restless {
            // Only the open sides of tiles are solid, so a body that has been walled in would fall.
            let way_out = |body: &Body| {
                tiles.way_into_the_open(to_tiles.point(body.pose.transform().point(body.center)))
            };
            bodies.shift(world, |body| Some(way_out(body)?.rotate(self.pose.angle)));
        }
        if std::mem::take(&mut self.is_restless) || self.chunks.are_many_left_behind() {
            self.chunks.lay_only(bodies.iter().map(cells_near), &map, world)
        } else {
            self.chunks.lay_also(bodies.awake().map(cells_near), &map, world)
        }
    }
}

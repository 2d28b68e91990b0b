//! The same elastic balls, stepped by us and by rapier2d with continuous collision detection.

use anim_core::{Run, ShapeRef, Vec2, prop};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

use crate::{Result, Row, median, milliseconds, scenes};

/// The sides take turns, so that whatever else runs on the machine slows both alike.
const TURNS: usize = 12;
const FRAMES_A_TURN: usize = 10;

struct Ball {
    pos: Vec2,
    velocity: Vec2,
    radius: f64,
    mass: f64,
}

fn balls(run: &Run) -> Result<Vec<Ball>> {
    let ball = |shape: &ShapeRef| -> Result<Ball> {
        let (pos, velocity) =
            (run.property(shape, prop::POS)?, run.property(shape, prop::VELOCITY)?);
        Ok(Ball {
            pos,
            velocity,
            radius: run.property(shape, prop::RADIUS)?,
            mass: run.property(shape, prop::MASS)?,
        })
    };
    run.members(&run.get("all")?)?.iter().map(ball).collect()
}

fn energy(balls: &[Ball]) -> f64 {
    balls.iter().map(|ball| ball.mass * ball.velocity.dot(ball.velocity) / 2.0).sum()
}

fn rapier_world(balls: &[Ball]) -> PhysicsWorld {
    let vector = |vector: Vec2| Vector::new(vector.x as f32, vector.y as f32);
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, 0.0);
    world.integration_parameters.length_unit = 10.0;
    for (x, y, half_width, half_height) in [
        (-50.0, 360.0, 50.0, 460.0),
        (1330.0, 360.0, 50.0, 460.0),
        (640.0, -50.0, 740.0, 50.0),
        (640.0, 770.0, 740.0, 50.0),
    ] {
        let wall = ColliderBuilder::cuboid(half_width, half_height).restitution(1.0).friction(0.0);
        world.insert(RigidBodyBuilder::fixed().translation(Vector::new(x, y)), wall);
    }
    for ball in balls {
        let body = RigidBodyBuilder::dynamic()
            .translation(vector(ball.pos))
            .linvel(vector(ball.velocity))
            .ccd_enabled(true)
            .can_sleep(false);
        world
            .insert(body, ColliderBuilder::ball(ball.radius as f32).restitution(1.0).friction(0.0));
    }
    world
}

/// Our interpreter uses one thread, however many the peer gets.
pub fn against_rapier(threads: usize) -> Result<Row> {
    let mut run = scenes::balls().start()?;
    let before = balls(&run)?;
    let mut world = rapier_world(&before);
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..TURNS {
        for _ in 0..FRAMES_A_TURN {
            let (time, stepped) = milliseconds(|| run.step());
            ours.push(stepped.map(|_| time)?);
        }
        pool.install(|| theirs.extend((0..FRAMES_A_TURN).map(|_| milliseconds(|| world.step()).0)));
    }
    let after = balls(&run)?;
    let drift = (energy(&after) / energy(&before) - 1.0).abs();
    let is_inside = |ball: &&Ball| {
        (ball.pos.x - 640.0).abs() + ball.radius < 640.001
            && (ball.pos.y - 360.0).abs() + ball.radius < 360.001
    };
    let escaped = after.len() - after.iter().filter(is_inside).count();
    let check = format!("our energy changed by {drift:.0e}, {escaped} escaped");
    Ok(Row {
        peer: "rapier2d",
        ours: median(ours),
        theirs: median(theirs),
        check,
        check_holds: drift < 0.001 && escaped == 0,
    })
}

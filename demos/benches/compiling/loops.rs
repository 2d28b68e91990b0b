//! Loops that take no time, each beside the same in plain Rust. The benchmark builds this as a user's
//! `main.rs`, with and without optimisation.

use std::hint::black_box;
use std::time::Instant;

use anim_core::prelude::*;

const COUNT: usize = 1000;
const ROUNDS: usize = 15;

#[derive(Clone)]
struct Body {
    pos: Vec2,
    velocity: Vec2,
    mass: f64,
}

fn numbers() -> Vec<f64> {
    (0..black_box(COUNT)).map(|n| (n * 7919 % 1009) as f64).collect()
}

fn bodies() -> Vec<Body> {
    let body = |(n, x)| Body { pos: Vec2::new(x, n as f64), velocity: Vec2::ZERO, mass: x + 1.0 };
    numbers().into_iter().enumerate().map(body).collect()
}

/// Its name, a story that leaves a number in `total`, and the Rust that gives that number.
type Pair = (&'static str, fn() -> Animation, fn() -> f64);

const PAIRS: [Pair; 4] = [
    (
        "products of a list's items",
        || {
            animation! {
                let (xs, total) = (numbers(), 0);
                for a in xs { for b in xs { total += a * b; } }
            }
        },
        || {
            let (xs, mut total) = (numbers(), 0.0);
            for a in &xs {
                for b in &xs {
                    total += a * b;
                }
            }
            total
        },
    ),
    (
        "the same by index",
        || {
            animation! {
                let (xs, total) = (numbers(), 0);
                for i in 0..xs.len() { for j in 0..xs.len() { total += xs[i] * xs[j]; } }
            }
        },
        || {
            let (xs, mut total) = (numbers(), 0.0);
            for i in 0..xs.len() {
                for j in 0..xs.len() {
                    total += xs[i] * xs[j];
                }
            }
            total
        },
    ),
    (
        "bubble sort",
        || {
            animation! {
                let (xs, total) = (numbers(), 0);
                for i in 1..xs.len() {
                    for j in 0..xs.len() - i {
                        if xs[j] > xs[j + 1] { xs.swap(j, j + 1); total += 1; }
                    }
                }
            }
        },
        || {
            let (mut xs, mut total) = (numbers(), 0.0);
            for i in 1..xs.len() {
                for j in 0..xs.len() - i {
                    if xs[j] > xs[j + 1] {
                        xs.swap(j, j + 1);
                        total += 1.0;
                    }
                }
            }
            total
        },
    ),
    (
        "gravity between structs",
        || {
            animation! {
                let all = bodies();
                for i in 0..all.len() {
                    for j in 0..all.len() {
                        let apart = all[j].pos - all[i].pos;
                        all[i].velocity += apart * (all[j].mass / (apart.dot(apart) + 1));
                    }
                }
                let total = all[0].velocity.x;
            }
        },
        || {
            let mut all = bodies();
            for i in 0..all.len() {
                for j in 0..all.len() {
                    let apart = all[j].pos - all[i].pos;
                    let pull = apart * (all[j].mass / (apart.dot(apart) + 1.0));
                    all[i].velocity += pull;
                }
            }
            black_box(&all)[0].velocity.x
        },
    ),
];

/// Each bird looks at every other.
fn flock() -> Animation {
    animation! {
        let flock = group {};
        repeat 500 {
            add circle { parent: flock, radius: 2, pos: random_point(), velocity: (0, 50).rotate(random(0, TAU)) };
        }
        every frame {
            for own in flock {
                let heading = (0, 0);
                let neighbours = 0;
                for next in flock {
                    if distance(own.pos, next.pos) < 40 {
                        heading += next.velocity;
                        neighbours += 1;
                    }
                }
                own.velocity = (own.velocity + heading / neighbours / 20).normalize() * 50;
            }
        }
        move flock;
    }
}

/// In milliseconds.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64() * 1e3)
}

pub fn main() -> anim_core::Result<()> {
    println!("| Loop | anim, ms | Rust, ms | Ratio |\n|---|---|---|---|");
    for (name, story, rust) in PAIRS {
        let (story, mut ours, mut theirs) = (story(), f64::INFINITY, f64::INFINITY);
        for _ in 0..ROUNDS {
            let ((run, time), (total, rusts_time)) = (timed(|| story.start()), timed(rust));
            assert_eq!(run?.get::<f64>("total")?, total, "{name}");
            (ours, theirs) = (ours.min(time), theirs.min(rusts_time));
        }
        println!("| {name} | {ours:.2} | {theirs:.2} | {:.1}× |", ours / theirs);
    }
    let (mut run, mut renderer) = (flock().start()?, anim_core::Renderer::new());
    let mut frame = || run.step().map(|_| renderer.draw(run.scene()).width());
    let mut times: Vec<f64> = (0..60).map(|_| timed(&mut frame).1).collect();
    times.sort_by(f64::total_cmp);
    println!("| a frame of 500 birds, drawn | {:.2} | | |", times[times.len() / 2]);
    Ok(())
}

//! Programs of any size.

use anim_core::prelude::*;

pub struct Load {
    pub name: &'static str,
    pub story: fn(f64) -> Animation,
    pub is_drawn: bool,
}

pub const LOADS: &[Load] = &[
    Load { name: "moving shapes, drawn", story: shapes, is_drawn: true },
    Load { name: "tweens", story: tweens, is_drawn: false },
    Load { name: "tweens of one list's items", story: item_tweens, is_drawn: false },
    Load { name: "tweens of a list that read it", story: reading_item_tweens, is_drawn: false },
    Load { name: "busy tasks", story: busy_tasks, is_drawn: false },
    Load { name: "waiting tasks", story: waiting_tasks, is_drawn: false },
    Load { name: "balls at equal density", story: balls, is_drawn: false },
    Load { name: "a watcher for each shape", story: watchers, is_drawn: false },
    Load { name: "a watcher for each, of its own group", story: mutual_watchers, is_drawn: false },
    Load { name: "a `touches` for each shape", story: touches, is_drawn: false },
    Load { name: "a `within` and a new velocity for each", story: steering_flock, is_drawn: false },
    Load { name: "a `nearest` and a new place for each", story: stepping_flock, is_drawn: false },
    Load { name: "an `all_at` and a new velocity for each", story: piled_flock, is_drawn: false },
    Load { name: "a bind to `hovered` for each", story: hovering, is_drawn: false },
];

fn shapes(count: f64) -> Animation {
    animation! {
        canvas { size: (1280, 720) }
        let all = group {};
        for i in 0..count {
            add circle { parent: all, radius: random(2, 12), pos: random_point(), fill: hsl(i, 0.8, 0.6), velocity: (30, 0).rotate(i) };
        }
        move all;
    }
}

fn tweens(count: f64) -> Animation {
    animation! {
        together for _ in 0..count {
            let dot = circle {};
            repeat { tween dot.pos to random_point() over random(500ms, 4s); }
        }
    }
}

fn item_tweens(count: f64) -> Animation {
    let zeros = vec![0.0_f64; count as usize];
    animation! {
        let items = zeros;
        together for i in 0..count {
            repeat { tween items[i] to random(0, 1) over random(500ms, 4s); }
        }
    }
}

fn reading_item_tweens(count: f64) -> Animation {
    let zeros = vec![0.0_f64; count as usize];
    animation! {
        let items = zeros;
        together for i in 0..count {
            repeat {
                items[i] += items[(i + 1) % items.len()] / 4;
                tween items[i] to 1 - items[i] / 2 over random(500ms, 4s);
            }
        }
    }
}

fn busy_tasks(count: f64) -> Animation {
    animation! {
        let total = 0;
        together for _ in 0..count {
            repeat { wait 100ms; total += 1; }
        }
    }
}

fn waiting_tasks(count: f64) -> Animation {
    animation! {
        together for i in 0..count {
            let dot = circle { x: i * 30 };
            wait 3600s until pressed(Key::Space) || dot hits edge.bottom;
        }
    }
}

fn balls(count: f64) -> Animation {
    let side = count.sqrt().ceil();
    animation! {
        canvas { size: (side * 9.5, side * 9.5) }
        let all = group {};
        for i in 0..count {
            let pos = (i % side + 0.5, floor(i / side) + 0.5) * 9.5;
            add circle { parent: all, radius: random(2, 4), pos, velocity: (100, 0).rotate(random(0, TAU)) };
        }
        on a in all hits b in all { bounce a, b; }
        on ball in all hits edge { bounce ball; }
        move all;
    }
}

fn watchers(count: f64) -> Animation {
    let side = count.sqrt().ceil();
    animation! {
        canvas { size: (side * 40, side * 40) }
        let posts = group {};
        together for i in 0..count {
            let corner = (i % side, floor(i / side)) * 40;
            add rect { parent: posts, size: (8, 8), pos: corner };
            let ball = circle { radius: 3, pos: corner + (20, 20), velocity: (100, 0).rotate(random(0, TAU)) };
            on ball hits [posts, edge] { bounce ball; }
            move ball;
        }
    }
}

fn mutual_watchers(count: f64) -> Animation {
    let side = count.sqrt().ceil();
    animation! {
        canvas { size: (side * 20, side * 20) }
        let all = group {};
        together for i in 0..count {
            let pos = (i % side + 0.5, floor(i / side) + 0.5) * 20;
            let ball = circle { parent: all, radius: 3, pos, velocity: (100, 0).rotate(random(0, TAU)) };
            on ball hits [all, edge] { bounce ball; }
            move ball;
        }
    }
}

fn touches(count: f64) -> Animation {
    let side = count.sqrt().ceil();
    animation! {
        let posts = group {};
        for i in 0..count {
            add rect { parent: posts, size: (8, 8), pos: (i % side, floor(i / side)) * 40 };
        }
        together for i in 0..count {
            let ball = circle { radius: 3, pos: (i % side + 0.5, floor(i / side) + 0.5) * 40, velocity: (100, 0).rotate(random(0, TAU)) };
            on ball touches posts { ball.velocity = -ball.velocity; }
            move ball;
        }
    }
}

fn birds(count: f64, flock: ShapeRef) -> Command {
    let side = count.sqrt() * 20.0;
    script! {
        for _ in 0..count {
            add circle { parent: flock, pos: (random(0, side), random(0, side)), velocity: (60, 0).rotate(random(0, TAU)) };
        }
    }
}

/// Each has about eight neighbours.
fn steering_flock(count: f64) -> Animation {
    animation! {
        let flock = group {};
        play birds(count, flock);
        every frame {
            for bird in flock { bird.velocity = bird.velocity.rotate(flock.within(bird.pos, 32).len() * dt); }
        }
        move flock;
    }
}

fn stepping_flock(count: f64) -> Animation {
    animation! {
        let flock = group {};
        play birds(count, flock);
        every frame {
            for bird in flock { bird.pos += (bird.pos - flock.nearest(bird.pos + bird.velocity).unwrap().pos).normalize(); }
        }
        wait forever;
    }
}

fn piled_flock(count: f64) -> Animation {
    animation! {
        let flock = group {};
        play birds(count, flock);
        every frame {
            for bird in flock { bird.velocity = bird.velocity.rotate(flock.all_at(bird.pos).len() * dt); }
        }
        move flock;
    }
}

fn hovering(count: f64) -> Animation {
    animation! {
        for _ in 0..count {
            let card = rect { pos: random_point() };
            bind card.scale = if card.hovered { 1.1 } else { 1 };
        }
        wait forever;
    }
}

//! Many balls. A handler that only bounces them takes a shorter way, which must change nothing.

use anim_core::prelude::*;
use anim_core::{Run, prop};
use tests::assert_at;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Ball {
    pos: Vec2,
    velocity: Vec2,
    radius: f64,
    mass: f64,
}

fn balls(run: &Run) -> Vec<Ball> {
    let ball = |shape: &ShapeRef| Ball {
        pos: run.property(shape, prop::POS).unwrap(),
        velocity: run.property(shape, prop::VELOCITY).unwrap(),
        radius: run.property(shape, prop::RADIUS).unwrap(),
        mass: run.property(shape, prop::MASS).unwrap(),
    };
    run.get::<Vec<ShapeRef>>("balls").unwrap().iter().map(ball).collect()
}

/// Plays a story about `balls`, which are in the groups `reds` and `blues` of `all`.
macro_rules! crowd {
    ($all:ident $reds:ident $blues:ident $balls:ident, $($story:tt)*) => {
        animation! {
            canvas { size: (120, 120) }
            let $all = group {};
            let $reds = group { parent: $all };
            let $blues = group { parent: $all };
            let balls: Vec<ShapeRef> = [];
            for i in 0..100 {
                let pos = (i % 10 + 0.5, floor(i / 10) + 0.5) * 12;
                let parent = if i % 3 == 0 { $blues } else { $reds };
                let velocity = (random(20, 300), 0).rotate(random(0, TAU));
                balls.push(circle { parent, pos, velocity, radius: random(1, 5), mass: random(1, 9) });
            }
            let $balls = balls;
            on ball in [$reds, $blues] hits edge { bounce ball; }
            $($story)*
            move $all;
        }
    };
}

/// Runs a story as it is, and with an empty block in its first handler, which then needs a task.
macro_rules! assert_same_with_a_task {
    ($all:ident $reds:ident $blues:ident $balls:ident, [$($condition:tt)*] { $($handler:tt)* } $($story:tt)*) => {
        assert_same(
            crowd!($all $reds $blues $balls, on $($condition)* { $($handler)* } $($story)*),
            crowd!($all $reds $blues $balls, on $($condition)* { $($handler)* {} } $($story)*),
        )
    };
}

#[track_caller]
fn assert_same(short: Animation, long: Animation) {
    let (mut short, mut long) = (short.start().unwrap(), long.start().unwrap());
    let at_first = balls(&short);
    for frame in 0..90 {
        assert_eq!(balls(&short), balls(&long), "at frame {frame}");
        assert!(short.step().unwrap() && long.step().unwrap());
    }
    let turned = balls(&short).into_iter().zip(at_first).filter(|(a, b)| a.velocity != b.velocity);
    let turned = turned.count();
    assert!(turned > 25, "only {turned} balls have met something");
}

#[test]
fn a_handler_that_only_bounces_does_what_a_task_would() {
    assert_same_with_a_task!(all reds blues list,
        [a in [reds, blues] hits b in [reds, blues]] { bounce a, b; });
    assert_same_with_a_task!(all reds blues list,
        [a in blues hits b in reds] { bounce b, a; }
        on a in reds hits b in reds { bounce a, b; });
    assert_same_with_a_task!(all reds blues list,
        [a in [reds, blues] hits b in [reds, blues]] { bounce a, b; }
        for ball in list { ball.restitution = random(0, 1.1); });
}

#[test]
fn other_watchers_and_tasks_are_not_passed_over() {
    assert_same_with_a_task!(all reds blues list,
        [a in [reds, blues] hits b in [reds, blues]] { bounce a, b; }
        on a in blues hits blues { a.mass += 1; }
        on list[7] hits reds { list[7].mass += 1; }
        every 7ms { list[1].velocity = list[2].velocity; jump list[4] by (0.5, 0); }
        meanwhile repeat { wait until a in reds hits blues; a.mass += 1; wait 100ms; });
    assert_same_with_a_task!(all reds blues list,
        [a in reds hits b in reds && a.mass > 3] { bounce a, b; });
    assert_same_with_a_task!(all reds blues list,
        [a in reds hits b in reds] { bounce a, a; });
}

#[test]
fn members_that_are_groups_bounce_as_groups() {
    assert_same_with_a_task!(all reds blues list,
        [a in all hits b in all] { bounce a, b; }
        meanwhile { wait 200ms; reds.velocity = (1, 0); });
}

#[test]
fn driven_and_falling_balls_bounce_among_plain_ones() {
    assert_same_with_a_task!(all reds blues list,
        [a in [reds, blues] hits b in [reds, blues]] { bounce a, b; }
        list[0].acceleration = (0, 500);
        list[5].anchor = Anchor::Left;
        bind list[1].mass = 2 + sin(time * 20);
        meanwhile tween list[2].restitution to 0.2 over 1s;
        meanwhile tween list[3].velocity.x to 0 over 1s;
        meanwhile tween list[4].radius to 2 over 1s;);
}

#[test]
fn rows_that_meet_all_at_once_or_have_no_room_bounce_the_same() {
    assert_same_with_a_task!(all reds blues list,
    [a in [reds, blues] hits b in [reds, blues]] { bounce a, b; }
    for i in 0..100 {
        list[i].radius = if i < 10 { 5.999_99 } else { 4 };
        list[i].velocity = (if i % 2 == 0 { 90 } else { -90 }, 0);
    });
}

/// With so many, the engine reads ahead for the contacts that are to come.
#[test]
fn thousands_of_shapes_far_away_change_nothing() {
    let story = |others: f64| {
        crowd!(all reds blues list,
            on a in [reds, blues] hits b in [reds, blues] { bounce a, b; }
            let far = group {};
            for i in 0..others {
                add rect { parent: far, size: (8, 8), pos: (1e6 + i * 50, -i * i * 1e4) };
            }
            on ball in reds hits far { bounce ball; })
    };
    assert_same(story(0.0), story(20_000.0));
}

/// Takes the earliest of all pairs' meetings, again and again.
fn after_seconds(mut balls: Vec<Ball>, mut seconds: f64) -> (Vec<Ball>, u32) {
    for collisions in 0.. {
        let meeting = |(i, j): (usize, usize)| {
            let (a, b): (Ball, Ball) = (balls[i], balls[j]);
            let (gap, velocity, reach) =
                (a.pos - b.pos, a.velocity - b.velocity, a.radius + b.radius);
            let (square, linear) = (velocity.dot(velocity), gap.dot(velocity));
            let root = (linear * linear - square * (gap.dot(gap) - reach * reach)).sqrt();
            Some(((-linear - root) / square, i, j))
                .filter(|(time, ..)| linear < 0.0 && *time < seconds)
        };
        let pairs = (0..balls.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
        let first = pairs.filter_map(meeting).min_by(|a, b| a.0.total_cmp(&b.0));
        let time = first.map_or(seconds, |first| first.0);
        balls.iter_mut().for_each(|ball| ball.pos += ball.velocity * time);
        seconds -= time;
        let Some((_, i, j)) = first else { return (balls, collisions) };
        let (a, b) = (balls[i], balls[j]);
        let normal = (a.pos - b.pos).normalize();
        let push = normal * (2.0 * (b.velocity - a.velocity).dot(normal) / (a.mass + b.mass));
        (balls[i].velocity, balls[j].velocity) =
            (a.velocity + push * b.mass, b.velocity - push * a.mass);
    }
    unreachable!("time runs out first")
}

#[test]
fn a_gas_goes_as_a_look_at_every_pair_says() {
    let story = animation! {
        let all = group {};
        let balls: Vec<ShapeRef> = [];
        for i in 0..225 {
            let (pos, velocity) = ((i % 15, floor(i / 15)) * 9.5, (100, 0).rotate(random(0, TAU)));
            balls.push(circle { parent: all, pos, velocity, radius: random(2, 4), mass: random(1, 4) });
        }
        on a in all hits b in all { bounce a, b; }
        move all for 150ms;
    };
    let mut run = story.start().unwrap();
    let (expected, collisions) = after_seconds(balls(&run), 0.15);
    assert!(collisions > 200, "{collisions}");
    while run.step().unwrap() {}
    balls(&run).iter().zip(expected).for_each(|(ball, expected)| assert_at(ball.pos, expected.pos));
}

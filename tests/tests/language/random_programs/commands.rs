//! Every command, about any of the cast.

use anim_core::prelude::*;
use anim_core::{Each, Edge, Expr, Kind, MorphBy, Pace, Party, Targets, Tween, Var, effects, prop};

use super::author::{Actor, Author, shown};
use super::{cast, properties};

properties! { charge: f64 = 1.0 }

pub fn any(it: &mut Author, depth: usize) -> Command {
    match it.below(if depth == 0 { 8 } else { 13 }) {
        0..=2 => {
            let actor = it.actor();
            (properties::any_of(it, actor.kind).write)(it, actor)
        }
        3 | 4 => motion(it),
        5 | 6 => simple(it),
        7 => scripted(it),
        _ => compound(it, depth - 1),
    }
}

fn targets(it: &mut Author) -> Expr<Targets> {
    let (shape, edges) = (it.shape(), || Targets::from(Edge::ALL.to_vec()));
    match it.below(3) {
        0 => shape.into(),
        1 => Expr::constant("edge", edges()),
        _ => Expr::new(format!("[{shape:?}, edge]").leak(), move |cx| {
            vec![cx.get(shape).into(), edges()].into()
        }),
    }
}

fn list(it: &mut Author) -> Expr<Vec<ShapeRef>> {
    let shapes = Vec::from_iter((0..=it.below(2)).map(|_| it.shape()));
    Expr::new(format!("{shapes:?}").leak(), move |cx| shapes.iter().map(|&it| cx.get(it)).collect())
}

fn now_and_then(it: &mut Author) -> Expr<bool> {
    let rate = it.between(5.0, 40.0);
    Expr::new(format!("sin({rate} * time) > 0.3").leak(), move |cx| {
        sin(rate * cx.eval(&time())) > 0.3
    })
}

fn condition(it: &mut Author) -> Condition {
    match it.below(8) {
        0 => Condition::touches(it.shape(), targets(it)),
        1 => Condition::state(now_and_then(it)),
        2 => Condition::pressed(Key::J).or(Condition::released(Mouse::Left)),
        3 => Condition::clicks(None, list(it)).and(now_and_then(it)),
        4 => Condition::types(Var::new("letter")),
        5 => Condition::hits(Party::member(Var::new("member"), it.group()), targets(it)),
        _ => Condition::hits(it.shape(), targets(it)),
    }
}

/// A handler that brings on its own event would make a program too slow, so each has a few turns.
fn handling(condition: Condition, body: Command, turns: f64) -> [Command; 2] {
    let fired = Var::new("fired");
    let count = Command::assign(fired, Expr::new("fired + 1", move |cx| cx.get(fired) + 1.0));
    let has_turns = Expr::new("it has turns", move |cx| cx.get(fired) < turns);
    [
        Command::declare(fired, 0.0),
        Command::on(condition.and(has_turns), Command::block([count, body])),
    ]
}

fn motion(it: &mut Author) -> Command {
    let [a, b] = ["one", "another"].map(Var::new);
    match it.below(9) {
        0 => Command::move_shape(it.shape()),
        1 => Command::move_all(list(it)),
        2 | 3 => Command::move_against(list(it), targets(it)),
        4 | 5 => Command::simulate(it.group(), targets(it)),
        6 => {
            let shape = it.shape();
            let bounces =
                handling(Condition::hits(shape, targets(it)), Command::bounce(shape), 150.0);
            Command::block(bounces.into_iter().chain([Command::move_shape(shape)]))
        }
        _ => {
            let group = it.group();
            let meet = Condition::hits(Party::member(a, group), Party::member(b, group));
            let land = Condition::hits(Party::member(a, group), targets(it));
            let bounces = [(meet, Command::bounce_pair(a, b)), (land, Command::bounce(a))];
            let bounces = bounces.into_iter().flat_map(|(hit, body)| handling(hit, body, 150.0));
            Command::block(bounces.chain([Command::move_shape(group)]))
        }
    }
}

fn simple(it: &mut Author) -> Command {
    let shape = it.shape();
    match it.below(14) {
        0 => Command::remove(shape),
        1 => Command::restore(shape),
        2 => Command::block([
            Command::remove(shape),
            Command::wait(it.seconds()),
            Command::restore(shape),
        ]),
        3 => Command::jump_to(shape, random_point()),
        4 => Command::jump_by(shape, shown(it.point() / 4.0)),
        5 | 6 => {
            let by = it.pick(&[MorphBy::Kind, MorphBy::Outline, MorphBy::Parts(Vec::new())]);
            let others = Vec::from_iter(
                it.cast.iter().map(|it| it.name).filter(|it| it.name() != shape.name()),
            );
            Command::morph_by(shape, it.pick(&others), by, it.seconds(), Ease::OutBack)
        }
        7 => Command::wait(it.seconds()),
        8 => Command::wait_until(condition(it)),
        9 => Command::block([
            Command::cue(),
            Command::temporary_shape(shape),
            Command::wait(it.seconds()),
        ]),
        10 => {
            let kind = it.pick(properties::KINDS);
            cast::declaration(it, Var::new("extra"), kind)
        }
        11 => {
            let name = Var::new("lens");
            let of_camera =
                Vec::from_iter(properties::ALL.iter().filter(|row| row.owners.contains(&"camera")));
            let write = (it.pick(&of_camera).write)(it, Actor { name, kind: Kind::Group });
            Command::block([Command::declare(name, camera()), write])
        }
        12 if it.one_in(4) => Command::block([Command::wait(0.4), Command::stop()]),
        _ => {
            let (level, leader) = (Var::new("level"), it.shape());
            let led = Expr::new(format!("{leader:?}.top").leak(), move |cx| {
                cx.property(&cx.get(leader), prop::TOP)
            });
            Command::block([
                Command::declare(level, 0.0),
                Command::bind(shape.property(prop::X), level),
                Command::tween(Tween::over(it.seconds()).to(level, 80.0)),
                Command::bind_variable(level, led),
                Command::wait(it.seconds()),
            ])
        }
    }
}

type Scripted = (&'static str, Option<Kind>, fn(ShapeRef, ShapeRef) -> Command);

/// Methods and effects. Each takes a shape, which may have to be of one kind, and any other.
const SCRIPTS: &[Scripted] = &[
    ("write", None, |s, _| effects::write(s, 0.2)),
    (
        "fade",
        None,
        |s, _| script! { play effects::fade_out(s, 0.1); play effects::fade_in(s, 0.1); },
    ),
    ("grow", None, |s, _| effects::grow(s, 0.2)),
    (
        "pulse",
        None,
        |s, _| script! { together { play effects::pulse(s, 0.2); play effects::shake(s, 0.3); } },
    ),
    (
        "point at",
        None,
        |s, _| script! { play effects::circle_around(s, 0.1); play effects::flash(s, 0.1); },
    ),
    (
        "follow",
        None,
        |s, other| script! { meanwhile play effects::trail(s, 0.2); play effects::follow(s, other, 0.3); },
    ),
    ("zoom to", None, |s, _| effects::zoom_to(s, 0.2)),
    ("type on", Some(Kind::Text), |s, _| effects::type_on(s, 0.2)),
    ("kick", None, |s, other| script! { s.apply_impulse((90, -200), other.world_pos); }),
    ("look", None, |s, other| {
        script! {
            bind s.value = if raycast((0, 0), (120, 90), [other]).is_some() || other.hovered { 1 } else { 0 };
        }
    }),
    ("ask", Some(Kind::Group), |s, other| {
        script! {
            every frame { other.value = s.within((60, 45), 40).len() + s.all_at((60, 45)).len(); }
            wait forever;
        }
    }),
    ("cut", None, |s, other| {
        script! {
            let rest = path {};
            temporary rest;
            bind rest.outline = s.placed_outline().difference(other.placed_outline());
            wait 50ms;
        }
    }),
    (
        "words",
        Some(Kind::Code),
        |s, _| script! { stagger 50ms for word in s.words() { tween word.y to 0 over 100ms; } },
    ),
    (
        "letters",
        Some(Kind::Math),
        |s, other| script! { for letter in s.letters() { letter.fill = other.fill; } },
    ),
    (
        "part",
        Some(Kind::Svg),
        |s, _| script! { let part = s.part("x"); tween part { x: 0, fill: BLUE } over 200ms; },
    ),
    (
        "plot",
        Some(Kind::Axes),
        |s, _| script! { let graph = path { parent: s }; bind graph.outline = s.plot(|x| 4 + 1 / (x - 2.5)); wait 200ms; remove graph; },
    ),
    (
        "dig",
        Some(Kind::Grid),
        |s, _| script! { every 100ms { if s.cells.rows() > 0 { s.cells[0, 0] = random_int(0, 3); } } wait forever; },
    ),
    (
        "duck",
        Some(Kind::Sound),
        |s, other| script! { bind other.opacity = 1 - s.loudness; wait until s.ended; add s; },
    ),
];

fn scripted(it: &mut Author) -> Command {
    if it.one_in(12) {
        return script! { let spark = circle { charge: 2 }; tween spark.charge to 0 over 200ms; remove spark; };
    }
    let (Actor { name, kind }, other) = (it.actor(), it.shape());
    let fitting =
        Vec::from_iter(SCRIPTS.iter().filter(|(_, needed, _)| needed.is_none_or(|it| it == kind)));
    let &(title, _, script) =
        if it.one_in(2) { fitting[fitting.len() - 1] } else { it.pick(&fitting) };
    let source = format!("{title}({name:?}, {other:?})").leak();
    Command::play(Expr::new(source, move |cx| script(cx.get(name), cx.get(other))))
}

fn compound(it: &mut Author, depth: usize) -> Command {
    let body = any(it, depth);
    let with_more = |it: &mut Author, first| [first, any(it, depth), any(it, depth)];
    match it.below(17) {
        0 => Command::block(with_more(it, body)),
        1 => Command::together(with_more(it, body)),
        2 => Command::race(with_more(it, body)),
        3 => Command::if_else(now_and_then(it), body, Some(any(it, depth))),
        4 => Command::while_true(true, Command::block([body, Command::wait(0.1)])),
        5 => {
            let pace = [Pace::InTurn, Pace::Together, Pace::Stagger(it.seconds())];
            Command::for_each(Each::number(Var::new("i"), 0, 2), it.pick(&pace), body)
        }
        6 => {
            let leave = it.pick(&[Command::break_loop(), Command::continue_loop()]);
            Command::repeat(2, Command::block([body, leave]))
        }
        7 => Command::forever(body),
        8 => body.until(condition(it)),
        9 => body.during(it.seconds()),
        10 => Command::block([Command::meanwhile(body), Command::wait(it.seconds())]),
        11 => Command::block(
            handling(condition(it), body, 4.0).into_iter().chain([Command::wait(0.3)]),
        ),
        12 => Command::every(0.15, body),
        13 => Command::every_frame(body).during(0.05),
        14 => Command::scene("scene", Command::block([body, Command::wait(it.seconds())])),
        15 => body.paused_while(now_and_then(it)),
        _ => {
            let early = Command::on(condition(it), Command::give_back(1.0));
            let script = Script::<f64>::new(Command::block([early, body, Command::give_back(2.0)]));
            Command::play_as(Var::new("result"), shown(script))
        }
    }
}

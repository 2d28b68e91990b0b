//! A small cast in a small space, so that it collides all the time.

use anim_core::prelude::*;
use anim_core::{Canvas, Each, Edge, Expr, Input, Kind, Pace, Party, Targets, Tween, Var, prop};
use proptest::collection::vec;
use proptest::prelude::{
    Just, ProptestConfig, Strategy, prop_assert, prop_assert_eq, prop_oneof, proptest,
};
use proptest::test_runner::RngSeed;

/// Two groups, then the shapes, of which the last is a sound.
const CAST: usize = 9;
const SOUND: usize = CAST - 1;

#[derive(Clone, Copy, Debug)]
struct Cast([Var<ShapeRef>; CAST]);

impl Cast {
    fn any(self) -> impl Strategy<Value = Var<ShapeRef>> + Clone {
        (0..CAST).prop_map(move |index| self.0[index])
    }

    fn declarations(self) -> Vec<Command> {
        let body = |index: usize| match index {
            0 | 1 => Shape::new(Kind::Group),
            2..=4 => Shape::new(Kind::Circle)
                .with(prop::ACCELERATION, (0.0, 900.0 * (index % 2) as f64))
                .with(prop::RESTITUTION, 0.4 * (index - 2) as f64),
            5 => Shape::new(Kind::Rect).with(prop::ROTATION, 0.5),
            6 => Shape::new(Kind::Polygon).with(prop::POINTS, star(4, 30.0, 8.0)),
            7 => Shape::new(Kind::Line).with(prop::TO, (70, 0)),
            _ => blip(0.2),
        };
        let placed = |index: usize| {
            body(index)
                .with(prop::PARENT, self.0[index % 2])
                .with(prop::POS, random_point())
                .with(prop::VELOCITY, random_point())
        };
        (0..CAST)
            .map(|index| {
                Command::add_as(self.0[index], if index < 2 { body(index) } else { placed(index) })
            })
            .collect()
    }
}

fn blip(seconds: f64) -> Shape {
    Shape::new(Kind::Sound).with(prop::SOURCE, noise(seconds))
}

fn sounding(cast: Cast) -> impl Strategy<Value = Command> {
    let sound = cast.0[SOUND];
    let ducked =
        move || Expr::new("ducked", move |cx| 1.5 - cx.property(&cx.get(sound), prop::LOUDNESS));
    prop_oneof![
        seconds().prop_map(|length| Command::add(blip(length))),
        (seconds(), cast.any())
            .prop_map(|(length, parent)| Command::add(blip(length).with(prop::PARENT, parent))),
        seconds()
            .prop_map(move |length| Command::assign(sound.property(prop::SOURCE), noise(length))),
        proptest::bool::ANY
            .prop_map(move |is_on| Command::assign(sound.property(prop::LOOPED), is_on)),
        seconds().prop_map(move |over| Command::tween(
            Tween::over(over).to(sound.property(prop::PITCH), random(0.1, 4.0))
        )),
        Just(()).prop_map(move |()| Command::bind(sound.property(prop::PITCH), ducked())),
        Just(()).prop_map(move |()| Command::temporary_property(sound.property(prop::PITCH))),
    ]
}

fn seconds() -> impl Strategy<Value = f64> + Clone {
    prop_oneof![Just(0.0), Just(1.0 / 60.0), 0.001..0.4]
}

fn hits(cast: Cast) -> impl Strategy<Value = Condition> + Clone {
    let edges = || Expr::from(Targets::from(Edge::ALL.to_vec()));
    prop_oneof![
        (cast.any(), cast.any()).prop_map(|(a, b)| Condition::hits(a, b)),
        cast.any()
            .prop_map(move |a| Condition::hits(Party::member(Var::new("member"), a), edges())),
    ]
}

fn condition(cast: Cast) -> impl Strategy<Value = Condition> + Clone {
    prop_oneof![
        3 => hits(cast),
        1 => (cast.any(), cast.any()).prop_map(|(a, b)| Condition::touches(a, b)),
        1 => hits(cast).prop_map(|hits| hits.or(Condition::pressed(Key::J))),
    ]
}

fn simple(cast: Cast) -> impl Strategy<Value = Command> {
    let wobble = || Expr::new("wobble", |cx| 60.0 + 50.0 * sin(cx.eval(&time()) * 9.0));
    prop_oneof![
        4 => sounding(cast),
        3 => cast.any().prop_map(Command::move_shape),
        1 => cast.any().prop_map(Command::remove),
        1 => cast.any().prop_map(Command::restore),
        1 => cast.any().prop_map(|shape| Command::jump_to(shape, random_point())),
        2 => seconds().prop_map(Command::wait),
        1 => condition(cast).prop_map(Command::wait_until),
        1 => (cast.any(), seconds()).prop_map(|(shape, over)| Command::tween(Tween::over(over).to(shape.property(prop::POS), random_point()))),
        1 => (cast.any(), seconds()).prop_map(|(shape, over)| Command::tween(Tween::over(over).to(shape.property(prop::SCALE), random(-1.0, 2.0)))),
        1 => (cast.any(), cast.any(), seconds()).prop_map(|(a, b, over)| Command::morph(a, b, over, Ease::OutBack)),
        1 => cast.any().prop_map(move |shape| Command::bind(shape.property(prop::X), wobble())),
        1 => (cast.any(), seconds()).prop_map(|(shape, over)| Command::tween(Tween::over(over).to(shape.property(prop::ROTATION), random(-9.0, 9.0)))),
        1 => cast.any().prop_map(move |shape| Command::bind(shape.property(prop::ROTATION), time())),
        1 => cast.any().prop_map(|shape| Command::bind(shape.property(prop::VELOCITY), (90, 40))),
        1 => (2..7usize).prop_map(move |shape| Command::assign(cast.0[shape].property(prop::HOLLOW), true)),
        1 => (2..CAST, 0..2usize).prop_map(move |(shape, group)| Command::assign(cast.0[shape].property(prop::PARENT), cast.0[group])),
        3 => (hits(cast), cast.any()).prop_map(|(hits, shape)| Command::on(hits, Command::bounce(shape))),
        2 => (cast.any(), cast.any()).prop_map(|(a, b)| Command::on(Condition::hits(a, b), Command::bounce_pair(a, b))),
    ]
}

fn command(cast: Cast) -> impl Strategy<Value = Command> {
    simple(cast).prop_recursive(4, 40, 4, move |inner| {
        let list = || vec(inner.clone(), 0..5);
        prop_oneof![
            list().prop_map(Command::block),
            list().prop_map(Command::together),
            list().prop_map(Command::race),
            inner.clone().prop_map(Command::forever),
            inner.clone().prop_map(Command::meanwhile),
            inner.clone().prop_map(|body| Command::play(Command::repeat(
                2,
                Command::block([body, Command::continue_loop()])
            ))),
            inner.clone().prop_map(|body| Command::every(0.2, body)),
            inner.clone().prop_map(|body| Command::scene("scene", body)),
            (inner.clone(), 5.0..40.0).prop_map(|(body, rate): (Command, f64)| body.paused_while(
                Expr::new("now and then", move |cx| sin(cx.eval(&time()) * rate) > 0.3)
            )),
            (inner.clone(), condition(cast)).prop_map(|(body, condition)| {
                let leave = Command::on(condition, Command::give_back(()));
                Command::play(Command::from(Script::<()>::new(Command::block([leave, body]))))
            }),
            (inner.clone(), seconds()).prop_map(|(body, seconds)| body.during(seconds)),
            (inner.clone(), condition(cast)).prop_map(|(body, condition)| body.until(condition)),
            (inner.clone(), condition(cast))
                .prop_map(|(body, condition)| Command::on(condition, body)),
            (inner.clone(), seconds()).prop_map(|(body, gap)| Command::for_each(
                Each::number(Var::new("i"), 0, 2),
                Pace::Stagger(gap.into()),
                body
            )),
        ]
    })
}

/// The places of the cast and the state of its sound at each further frame, and the error if there is one.
fn rest_of(mut run: Run) -> (Vec<Vec2>, Option<String>) {
    let cast: Vec<ShapeRef> = NAMES.iter().map(|name| run.get(name).unwrap()).collect();
    let mut places = Vec::new();
    while run.frame() < 40 {
        if run.frame().is_multiple_of(7) {
            [Input::Down(Key::J.into()), Input::Up(Key::J.into())]
                .into_iter()
                .for_each(|input| run.send(input));
        }
        match run.step() {
            Ok(true) => {
                places.extend(cast.iter().map(|shape| run.property(shape, prop::POS).unwrap()));
                let [elapsed, loudness] = [prop::ELAPSED, prop::LOUDNESS]
                    .map(|it| run.property(&cast[SOUND], it).unwrap());
                places.push(Vec2::new(elapsed, loudness));
            }
            Ok(false) => panic!("it ended at frame {}, though it waits for ever", run.frame()),
            Err(error) => return (places, Some(error.to_string())),
        }
    }
    Renderer::new().draw(run.scene());
    (places, None)
}

const NAMES: [&str; CAST] = ["g", "h", "a", "b", "c", "d", "e", "f", "s"];

fn story() -> impl Strategy<Value = Animation> {
    let cast = Cast(NAMES.map(Var::new));
    (vec(command(cast), 1..8), 0..1000u64).prop_map(move |(commands, seed)| {
        let background = commands
            .into_iter()
            .map(|command| Command::meanwhile(Command::block([command, Command::wait_forever()])));
        Animation::new(
            Canvas::new().size((160, 120)).seed(seed),
            cast.declarations().into_iter().chain(background).chain([Command::wait_forever()]),
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, max_shrink_iters: 2000, ..ProptestConfig::default() })]

    #[test]
    fn a_clone_goes_on_as_the_original_does(story in story(), frames_before in 0..20) {
        // A panic inside a step would come back as an error, so the only ones allowed are named.
        let is_expected = |error: &str| error.contains("two separate shapes");
        let started = story.start().and_then(|mut run| (0..frames_before).try_for_each(|_| run.step().map(drop)).map(|()| run));
        match started {
            Ok(run) => {
                let (of_clone, of_original) = (rest_of(run.clone()), rest_of(run));
                prop_assert!(of_clone.1.as_deref().is_none_or(is_expected), "{:?}", of_clone.1);
                prop_assert_eq!(of_clone, of_original);
            }
            Err(error) => prop_assert!(is_expected(error.message()), "{}", error),
        }
    }
}

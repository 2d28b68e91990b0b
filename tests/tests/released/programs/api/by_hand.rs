//! A program built from every constructor, and read back as data.

use anim_core::prelude::*;
use anim_core::{Binding, Canvas, CommandKind, Context, Each, Edge, Expr, Initializer, Kind, Pace, Party, Place};
use anim_core::{Property, PropertyValue, Targets, Tween, Tweenable, Var, given, prop};

use super::Notes;

fn glide<T: Tweenable + PropertyValue>(shape: Var<ShapeRef>, property: Property<T>, to: T) -> Command {
    Command::tween(Tween::over(0.1).to::<T>(shape.property(property), to).ease(Ease::OutQuad))
}

pub fn story() -> Animation {
    let [ball, other, walls, wall, spare] = ["ball", "other", "walls", "wall", "spare"].map(Var::<ShapeRef>::new);
    let [total, item, frames] = ["total", "item", "frames"].map(Var::<f64>::new);
    let seen: Var<Vec<Vec2>> = Var::new("seen");
    let add = |amount: Expr<f64>| Command::assign::<f64>(total, Expr::new("sum", move |cx| cx.get(total) * 1.5 + cx.eval(&amount)));
    let above = move |least: f64| Expr::new("above", move |cx: &Context<'_>| cx.get(item) > least);
    let circle = |pos: (i32, i32)| Shape::new(Kind::Circle).with(prop::POS, pos);
    let canvas = Canvas::default().size((300, 200)).background(IVORY).fps(40).title("By hand").seed(5);
    Animation::new(canvas, [
        Command::declare(total, 0),
        Command::declare(frames, Expr::constant("none", 0.0)),
        Command::add_as(walls, Shape::new(Kind::Group)),
        Command::add(Shape::new(Kind::Rect).with(prop::PARENT, walls).with(prop::POS, (250.0, 100.0)).with(prop::HEIGHT, 150)),
        Command::add_as(ball, circle((50, 100)).with(prop::VELOCITY, (400, 0)).with(prop::FILL, RED)),
        Command::add_as(other, circle((120, 104)).with(prop::MASS, 0.2)),
        Command::declare(spare, Expr::new("spare", move |cx| cx.add(&circle((150, 30))))),
        Command::effect(Expr::new("label", |cx| {
            cx.add(&Shape::new(Kind::Text).with(prop::TEXT, "hand").with(prop::POS, (60, 170)).with(prop::FONT, Font::default()));
        })),
        Command::bind(spare.property(prop::RADIUS), Expr::new("radius", move |cx| cx.property(&cx.get(ball), prop::X) / 10.0)),
        Command::every_frame(Command::assign::<f64>(Place::variable(frames), Expr::new("next", move |cx| cx.get(frames) + 1.0))),
        Command::every(0.25, add(given::time())),
        Command::on(Condition::hits(ball, other), Command::bounce_pair(ball, other)),
        Command::on(Condition::pressed(Key::J).or(Condition::released(Mouse::Left)).and(true), add(100.into())),
        Command::meanwhile(Command::move_shape(other).during(0.3)),
        Command::move_shape(ball).until(Condition::hits(ball, Party::member(wall, walls))),
        Command::bounce(ball),
        Command::declare(seen, Expr::new("seen", move |cx| {
            let (contact, canvas, edge) = (cx.eval(&given::contact()), cx.eval(&given::canvas()), cx.eval(&given::edge()));
            let touches = cx.touches(&cx.get(ball).into(), &vec![edge.left, edge.right, edge.top, edge.bottom].into());
            let flags = Vec2::new(touches.into(), cx.eval(&given::held(Key::J)).into());
            vec![contact.point, contact.normal, canvas.size, canvas.center, cx.eval(&given::mouse()).pos, flags]
        })),
        Command::move_shape(ball).until(Condition::touches(ball, Targets::from(Edge::ALL.to_vec()))),
        Command::remove(other),
        Command::jump_to(other, given::random_point()),
        Command::restore(other),
        Command::jump_by(ball, (40, -10)),
        Command::together([glide(ball, prop::Y, 60.0), glide(other, prop::POS, Vec2::new(200.0, 150.0))]),
        Command::race([Command::wait(0.05), Command::wait_forever()]),
        Command::assign::<f64>(Expr::new("zoom", |cx| Place::property(cx.eval(&given::camera()), prop::ZOOM)), 0.9),
        Command::for_each(Each::item(item, vec![3.0, 1.0]), Pace::Together, Command::block([Command::wait(given::dt()), add(item.into())])),
        Command::for_each(Each::number(item, 0, 2), Pace::Stagger(0.03.into()), add(given::random(0.0, 1.0))),
        Command::for_each(Each::number_through(item, 0, 5), Pace::InTurn, Command::block([
            Command::if_else(above(3.0), Command::break_loop(), None),
            Command::if_else(above(1.0), add(item.into()), Some(Command::continue_loop())),
        ])),
        Command::repeat(2, add(given::random_int(0.0, 9.0))),
        Command::while_true(Expr::new("early", move |cx| cx.get(frames) < 70.0), Command::wait(0.1)),
        Command::forever(add(1.into())).during(0.1),
        Command::play(script! { wait 50ms; }),
        Command::morph(other, spare, 0.2, Ease::Linear),
        Command::wait_until(Condition::state(true)),
        Command::stop(),
    ])
}

fn outline(command: &Command) -> String {
    use CommandKind::*;
    let all = |commands: &Vec<Command>| commands.iter().map(outline).collect::<Vec<_>>().join("; ");
    match command.kind() {
        Let(initializer) => format!("let {}", Initializer::name(initializer)),
        Effect(effect) => { let _: &Expr<()> = effect; "effect".into() }
        Add { shape, name, .. } => format!("{} {:?} {:?}", shape.kind(), name.map(Var::name), shape.property_names().collect::<Vec<_>>()),
        Restore(shape) => format!("add {shape:?}"),
        Remove(shape) => format!("remove {shape:?}"),
        JumpTo(shape, _) => format!("jump {shape:?} to"),
        JumpBy(shape, by) => format!("jump {shape:?} by {:?}", by.as_constant()),
        Bounce(shape) => format!("bounce {shape:?}"),
        BouncePair(a, b) => format!("bounce {a:?}, {b:?}"),
        Bind(binding) => { let _: &Binding = binding; "bind".into() }
        Stop => "stop".into(),
        Move(shape) => format!("move {shape:?}"),
        Tween(tween) => { let _: anim_core::Tween = tween.clone(); "tween".into() }
        Morph { from, into, seconds, ease, .. } => format!("morph {from:?} {into:?} {:?} {:?}", seconds.as_constant(), ease.as_constant()),
        Wait(seconds) => format!("wait {:?}", seconds.as_constant()),
        WaitUntil(until) => format!("wait until {}", condition(until)),
        WaitForever => "wait forever".into(),
        Block(commands) => format!("{{ {} }}", all(commands)),
        Together(commands) => format!("together {{ {} }}", all(commands)),
        Race(commands) => format!("race {{ {} }}", all(commands)),
        If { test, then, otherwise, .. } => format!("if {test:?} {} else {:?}", outline(then), otherwise.as_ref().map(outline)),
        While(test, body) => format!("while {test:?} {}", outline(body)),
        For { each, pace, body, .. } => {
            let _: &Each = each;
            let pace = match pace { Pace::InTurn => "for", Pace::Together => "together for", Pace::Stagger(_) => "stagger for", _ => "?" };
            format!("{pace} {}", outline(body))
        }
        Repeat(times, body) => format!("repeat {:?} {}", times.as_constant(), outline(body)),
        Forever(body) => format!("repeat {}", outline(body)),
        Break => "break".into(),
        Continue => "continue".into(),
        Until(body, until) => format!("{} until {}", outline(body), condition(until)),
        During(body, seconds) => format!("{} for {:?}", outline(body), seconds.as_constant()),
        Meanwhile(body) => format!("meanwhile {}", outline(body)),
        On(on, body) => format!("on {} {}", condition(on), outline(body)),
        Every(seconds, body) => format!("every {:?} {}", seconds.as_constant(), outline(body)),
        EveryFrame(body) => format!("every frame {}", outline(body)),
        Play(command) => format!("play {:?}", command.as_constant().map(outline)),
        _ => "?".into(),
    }
}

fn condition(of: &Condition) -> String {
    match of {
        Condition::State(state) => format!("{:?}", state.as_constant()),
        Condition::Touches(_, _) => "touches".into(),
        Condition::Hits(_, _) => "hits".into(),
        Condition::Pressed(button) => format!("pressed {:?}", button.as_constant()),
        Condition::Released(button) => format!("released {:?}", button.as_constant()),
        Condition::And(event, guard) => format!("{} && {:?}", condition(event), guard.as_constant()),
        Condition::Or(a, b) => format!("{} || {}", condition(a), condition(b)),
        _ => "?".into(),
    }
}

fn name<T: PropertyValue>(property: Property<T>) -> &'static str {
    property.name()
}

pub fn program(notes: &mut Notes) {
    notes.see(outline(story().story()));
    let written = animation! {
        let speed = 3;
        let dot = circle { radius: 4, x: speed };
        on dot hits edge { bounce dot; }
        move dot until pressed(Key::Q);
        while speed > 0 { speed -= 1; wait speed * 2s; }
    };
    notes.see(outline(written.story()));
    let CommandKind::Block(commands) = written.story().kind() else { return };
    notes.see(commands.iter().map(|command| (command.location().file() == file!(), command.location().line())).collect::<Vec<_>>());

    use Kind::*;
    notes.see([Circle, Ellipse, Rect, Text, Image, Grid, Line, Polygon, Path, Group].map(|kind| kind.to_string()));
    notes.see(Edge::ALL.map(|side| match side { Edge::Left => 1, Edge::Right => 2, Edge::Top => 3, Edge::Bottom => 4 }));
    notes.see(Targets::default() == Targets::from(Edge::Left));

    use prop::*;
    notes.see([
        X, Y, ROTATION, SCALE, OPACITY, Z, STROKE_WIDTH, DRAW, RESTITUTION, MASS, VALUE, RADIUS, WIDTH, HEIGHT,
        CORNER, FONT_SIZE, WRAP, FRAME, CELL_SIZE, GAP, ZOOM, LEFT, RIGHT, TOP, BOTTOM,
    ].map(name::<f64>));
    notes.see([POS, VELOCITY, ACCELERATION, SIZE, SHEET, FROM, TO].map(name::<Vec2>));
    notes.see(([VISIBLE, FIXED, SMOOTH, ON_CANVAS].map(name::<bool>), [FILL, STROKE].map(name::<Paint>), [TEXT, SVG].map(name::<String>)));
    notes.see([
        name::<Option<ShapeRef>>(PARENT), name::<Anchor>(ANCHOR), name::<Vec<f64>>(DASH), name::<Font>(FONT),
        name::<Align>(ALIGN), name::<ImageSource>(SOURCE), name::<Cells>(CELLS), name::<Vec<Color>>(PALETTE),
        name::<Arrow>(ARROW), name::<Vec<Vec2>>(POINTS),
    ]);
}

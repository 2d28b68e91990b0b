//! A shape of each kind.

use anim_core::prelude::*;
use anim_core::{Expr, Kind, Var, prop};

use super::author::{Actor, Author, shown};
use super::properties::{self, KINDS, Sample};

const NAMES: [&str; 8] = ["g", "h", "a", "b", "c", "d", "e", "f"];

const DRAWINGS: [&str; 2] = [
    r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 20">
        <clipPath id="c"><circle cx="15" cy="10" r="9"/></clipPath>
        <filter id="f"><feGaussianBlur stdDeviation="1"/></filter>
        <g clip-path="url(#c)"><path id="x" d="M0 0H30L15 20z" fill="red"/></g>
        <use href="#x" y="4" filter="url(#f)" opacity="0.5"/>
    </svg>"##,
    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20"><rect id="x" width="9" height="30"/></svg>"#,
];

/// Gives the author its cast.
pub fn declarations(author: &mut Author) -> Vec<Command> {
    let mut commands = Vec::new();
    for (index, name) in NAMES.map(Var::new).into_iter().enumerate() {
        let kind = if index < 2 { Kind::Group } else { author.pick(KINDS) };
        commands.push(match index {
            0 => Command::add_as(name, Shape::new(kind).with(prop::GRAVITY, (0, 900))),
            1 => Command::add_as(
                name,
                Shape::new(kind).with(prop::LAYOUT, Layout::sample(author, "", kind)),
            ),
            _ => declaration(author, name, kind),
        });
        author.cast.push(Actor { name, kind });
    }
    commands
}

pub fn declaration(author: &mut Author, name: Var<ShapeRef>, kind: Kind) -> Command {
    if kind == Kind::Part {
        return Command::declare(name, part(author));
    }
    let mut shape = least(author, kind);
    if !author.one_in(4) {
        let parent = if author.one_in(5) { author.shape() } else { author.group() };
        shape = shape.with(prop::PARENT, parent);
    }
    shape = shape.with(prop::POS, shown(author.point()));
    if author.one_in(2) {
        shape = shape.with(prop::VELOCITY, Vec2::sample(author, "velocity", kind));
    }
    for _ in 0..author.below(3) {
        shape = (properties::any_of(author, kind).declare)(author, shape);
    }
    Command::add_as(name, shape)
}

/// With what it takes to show, and to collide.
fn least(author: &mut Author, kind: Kind) -> Shape {
    let needs: &[&str] = match kind {
        Kind::Circle | Kind::Ellipse | Kind::Rect | Kind::Group | Kind::Sector => &[],
        Kind::Text => &["text"],
        Kind::Math => &["tex"],
        Kind::Code => &["text", "language"],
        Kind::Image | Kind::Svg | Kind::Sound => &["source"],
        Kind::Grid => &["cells", "source", "sheet", "solid"],
        Kind::Line | Kind::Brace => &["to"],
        Kind::Polygon | Kind::Path => &["points"],
        Kind::View => &["size"],
        Kind::Axes => &["size", "x_range", "y_range"],
        Kind::Joint => &["link", "body"],
        _ => panic!("say here what a `{kind}` needs"),
    };
    let rows = needs.iter().map(|&name| properties::ALL.iter().find(|row| row.name == name));
    rows.fold(Shape::new(kind), |shape, row| (row.unwrap().declare)(author, shape))
}

/// Of one of the cast if it can be.
fn part(author: &mut Author) -> Expr<ShapeRef> {
    let kinds = [Kind::Text, Kind::Math, Kind::Code];
    let whole = match author.cast.iter().find(|actor| kinds.contains(&actor.kind)) {
        Some(actor) => Expr::from(actor.name),
        None => {
            let kind = author.pick(&kinds);
            let shape = least(author, kind).with(prop::POS, author.point());
            Expr::new(format!("{shape:?}").leak(), move |cx| cx.add(&shape))
        }
    };
    Expr::new(format!("{whole:?}.part(\"x\")").leak(), move |cx| {
        cx.eval(&cx.eval(&whole).part("x"))
    })
}

pub fn source(author: &mut Author, kind: Kind) -> Source {
    match kind {
        Kind::Svg => Source::from_bytes(author.pick(&DRAWINGS).as_bytes()),
        Kind::Sound if author.one_in(2) => noise(author.between(0.0, 0.4)),
        Kind::Sound => tone(440.0, author.between(0.0, 0.4)),
        _ => {
            let hue = author.between(0.0, 360.0);
            Pixels::from_fn(12, 6, |x, y| hsl(hue + 20.0 * (x * y) as f64, 1.0, 0.5)).into()
        }
    }
}

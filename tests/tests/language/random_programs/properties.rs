//! Every kind and property, from the schema, and values for them.

use std::fmt::Debug;

use anim_core::prelude::*;
use anim_core::{Expr, Kind, Labels, Place, Property, PropertyValue, Tween, prop};

use super::author::{Actor, Author, shown};
use super::cast;

pub struct Row {
    pub name: &'static str,
    /// The kinds that can set it.
    pub owners: &'static [&'static str],
    pub declare: fn(&mut Author, Shape) -> Shape,
    pub write: fn(&mut Author, Actor) -> Command,
    pub read: fn(&Run, &ShapeRef) -> Option<String>,
}

macro_rules! table {
    (
        types $types:tt
        kinds { $($(#[$about:meta])* $kind:ident $word:ident $(with $feature:ident)? { $($form:tt)* })* }
        properties { $(
            $(#[$doc:meta])* $variant:ident $constant:ident $name:ident: $type:ty,
            of [$($owner:ident)*] $(reads $readers:tt)? { $($storage:tt)* }
        )* }
    ) => {
        pub const KINDS: &[Kind] = &[$(Kind::$kind),*];

        pub const ALL: &[Row] = &[$(Row {
            name: stringify!($name),
            owners: &[$(stringify!($owner)),*],
            declare: |author, shape| declare(author, shape, prop::$constant),
            write: |author, actor| write(author, actor, prop::$constant),
            read: |run, shape| read(run, shape, prop::$constant),
        }),*];
    };
}
anim_core::__with_schema!([table]);

/// Its own are few, so they get as many turns as those of all shapes.
pub fn any_of(author: &mut Author, kind: Kind) -> &'static Row {
    let of = |owner: &str| Vec::from_iter(ALL.iter().filter(|row| row.owners.contains(&owner)));
    let own = of(&kind.to_string());
    if own.is_empty() || author.one_in(2) { author.pick(&of("all")) } else { author.pick(&own) }
}

fn declare<T: Sample>(author: &mut Author, shape: Shape, property: Property<T>) -> Shape {
    let value = T::sample(author, property.name(), shape.kind());
    shape.with(property, value)
}

fn read<T: Sample>(run: &Run, shape: &ShapeRef, property: Property<T>) -> Option<String> {
    run.property(shape, property).ok().map(|value| format!("{value:?}"))
}

fn write<T: Sample>(author: &mut Author, actor: Actor, property: Property<T>) -> Command {
    let Actor { name, kind } = actor;
    let text = format!("{name:?}.{property:?}").leak();
    let place = Expr::new(text, move |cx| Place::property(cx.get(name), property));
    let [value, other] = [(); 2].map(|()| T::sample(author, property.name(), kind));
    let assigned = |value: Expr<T>| {
        let source = format!("{place:?} = {value:?}").leak();
        Command::assign(place.clone(), Expr::new(source, move |cx| cx.eval(&value)))
    };
    match author.below(10) {
        _ if property.name() == "parent" => assigned(value),
        0..=2 if property.name() != "sheet" => {
            let ease = author.pick(&[Ease::Linear, Ease::InOutCubic, Ease::OutBounce]);
            let tween = T::tween(Tween::over(author.seconds()).ease(ease), &place, &value);
            tween.map_or_else(|| assigned(value), Command::tween)
        }
        3 | 4 => {
            let source = format!("{value:?} and {other:?} in turn").leak();
            let in_turn = Expr::new(source, move |cx| {
                T::between(
                    cx.eval(&value),
                    cx.eval(&other),
                    0.5 + 0.5 * sin(20.0 * cx.eval(&time())),
                )
            });
            Command::bind(place, in_turn)
        }
        5 => Command::block([assigned(value), Command::unbind(place)]),
        6 => Command::block([
            Command::temporary_property(place.clone()),
            assigned(value),
            Command::wait(author.seconds()),
        ]),
        _ => assigned(value),
    }
}

pub trait Sample: PropertyValue + Debug {
    fn sample(author: &mut Author, property: &str, kind: Kind) -> Expr<Self>;

    fn tween(_: Tween, _: &Expr<Place<Self>>, _: &Expr<Self>) -> Option<Tween> {
        None
    }

    fn between(from: Self, to: Self, share: f64) -> Self {
        if share < 0.5 { from } else { to }
    }
}

macro_rules! samples {
    ($($type:ty $([$($extra:ident)*])? => |$author:ident, $property:pat_param, $kind:pat_param| $value:expr;)*) => {$(
        impl Sample for $type {
            fn sample($author: &mut Author, $property: &str, $kind: Kind) -> Expr<Self> {
                shown($value)
            }
            $($(samples!(@$extra);)*)?
        }
    )*};
    (@tweened) => {
        fn tween(tween: Tween, place: &Expr<Place<Self>>, goal: &Expr<Self>) -> Option<Tween> {
            Some(tween.to(place.clone(), goal.clone()))
        }
    };
    (@smooth) => {
        fn between(from: Self, to: Self, share: f64) -> Self {
            lerp(from, to, share)
        }
    };
}

samples! {
    f64 [tweened smooth] => |it, property, _| number(it, property);
    Vec2 [tweened] => |it, property, _| vector(it, property);
    bool => |it, _, _| it.one_in(2);
    Color [tweened] => |it, _, _| it.pick(&[RED, BLACK, TRANSPARENT, GOLD.with_alpha(0.5)]);
    Paint [tweened] => |it, _, _| match it.below(5) {
        0 => Paint::from(Gradient::linear(it.point(), it.point(), vec![RED, BLUE])),
        1 => Gradient::conic(Vec2::ZERO, 1.0, vec![RED, TRANSPARENT]).repeating().into(),
        _ => it.pick(&[RED, TEAL, TRANSPARENT]).into(),
    };
    Matrix [tweened] => |it, _, _| {
        it.pick(&[Matrix::IDENTITY, Matrix::new(1.0, 0.5, 0.0, -1.0), Matrix::new(1.0, 1.0, 1.0, 1.0)])
    };
    Outline [tweened] => |it, _, _| Outline::polygon(corners(it));
    String => |it, property, _| text(it, property).to_owned();
    Vec<f64> => |it, _, _| it.pick(&[vec![], vec![1.0], vec![1.0, 2.0], vec![0.0, 3.0]]);
    Vec<Vec2> => |it, _, _| corners(it);
    Vec<Color> => |it, _, _| [TRANSPARENT, RED, BLUE][..it.below(4)].to_vec();
    Cells => |it, _, _| Cells::from_art(it.pick(&["", "1..2\n1221", "1.1\n.2.\n1.1", "11111111"]));
    Source => |it, _, kind| cast::source(it, kind);
    Font => |it, _, _| it.pick(&[Font::default(), Font::mono()]);
    Anchor => |it, _, _| it.pick(&[Anchor::Center, Anchor::TopLeft, Anchor::Baseline, Anchor::Origin]);
    Align => |it, property, _| {
        let all = [Align::Left, Align::Center, Align::Right, Align::Top, Align::Baseline];
        it.pick(&all[..if property == "align" { 3 } else { 5 }])
    };
    Arrow => |it, _, _| it.pick(&[Arrow::None, Arrow::End, Arrow::Both]);
    Cap => |it, _, _| it.pick(&[Cap::Butt, Cap::Round, Cap::Square]);
    Join => |it, _, _| it.pick(&[Join::Miter, Join::Round, Join::Bevel]);
    FillRule => |it, _, _| it.pick(&[FillRule::NonZero, FillRule::EvenOdd]);
    Blend => |it, _, _| it.pick(&[Blend::Normal, Blend::Add, Blend::Hue]);
    MaskMode => |it, _, _| it.pick(&[MaskMode::Alpha, MaskMode::Luminance]);
    Layout => |it, _, _| it.pick(&[Layout::None, Layout::Row, Layout::Column, Layout::Grid(2)]);
    Labels => |it, _, _| {
        it.pick(&[Labels::Numbers, Labels::None, Labels::At(vec![2.0]), Labels::InOrder(vec!["$x$".into()])])
    };
    Link => |it, _, _| it.pick(&[Link::Pin, Link::Rod, Link::Spring, Link::Weld, Link::Motor]);
    Kind => |it, _, _| it.pick(KINDS);
}

impl Sample for Option<ShapeRef> {
    fn sample(author: &mut Author, property: &str, _: Kind) -> Expr<Self> {
        match property {
            "parent" if author.one_in(2) => author.group().into(),
            _ if property != "body" && author.one_in(5) => shown(None),
            _ => author.shape().into(),
        }
    }
}

fn number(author: &mut Author, property: &str) -> f64 {
    match property {
        "pitch" | "max_slope" | "mass" | "volume" => author.between(0.1, 1.5),
        "restitution" | "damping" | "friction" | "reflow" => author.pick(&[0.0, 0.2, 0.5, 1.0]),
        "step_height" | "length" | "frequency" | "torque" | "x_step" | "y_step" => {
            author.pick(&[0.0, 1.0, 4.0, 30.0])
        }
        "bend" | "scale" | "scale_x" | "scale_y" | "swell" | "zoom" => {
            author.pick(&[-1.0, 0.0, 0.5, 1.0, 2.0])
        }
        _ => {
            let (small, large) = (author.between(-1.0, 2.0), author.between(0.0, 60.0));
            author.pick(&[0.0, 1.0, small, small, large, large])
        }
    }
}

fn vector(author: &mut Author, property: &str) -> Vec2 {
    match property {
        "sheet" => Vec2::from(author.pick(&[(1, 1), (2, 1), (5, 2)])),
        "x_range" | "y_range" => Vec2::new(author.between(0.1, 2.0), author.between(3.0, 50.0)),
        "velocity" | "acceleration" | "gravity" => author.point() * 6.0 - Vec2::from((360, 270)),
        _ if author.one_in(8) => Vec2::ZERO,
        _ => author.point(),
    }
}

fn corners(author: &mut Author) -> Vec<Vec2> {
    (0..author.below(7)).map(|_| author.point() / 2.0).collect()
}

/// Each text and formula has an `x` to take as a part.
fn text(author: &mut Author, property: &str) -> &'static str {
    author.pick(match property {
        "tex" => &["x", r"\frac{x}{2} + x^2", r"\sqrt{\color{red} 1 - x} \\ y"],
        "language" => &["", "json", "diff"],
        "svg" => &["", "M0 0 Q20 40 40 0", "M0 0 h30 v30 z m5 5 a9 9 0 1 0 9 0"],
        "x_title" | "y_title" => &["", "t", "$x^2$"],
        _ => &["x", "fix a x", "{\"x\": 1,\n\n\t\"é\": 2}", "x שלום"],
    })
}

//! Values as SVG spells them.

use std::fmt::{self, Display, Formatter, Write};

use kurbo::{BezPath, PathEl, Point};

use crate::render::describe::Pen;
use crate::scene::{Cap, Join};
use crate::value::{Color, Transform};

/// As short as it can be in single precision, which is all that viewers keep.
pub(super) struct Number(pub f64);

impl Display for Number {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (self.0 as f32).clamp(f32::MIN, f32::MAX) {
            number if number == 0.0 || number.is_nan() => f.write_char('0'),
            number if (1e-4..1e9).contains(&number.abs()) => write!(f, "{number}"),
            number => write!(f, "{number:e}"),
        }
    }
}

/// An attribute with the space before it.
pub(super) fn number(name: &str, value: f64) -> String {
    format!(r#" {name}="{}""#, Number(value))
}

pub(super) fn numbers<const N: usize>(names: [&str; N], values: [f64; N]) -> String {
    names.into_iter().zip(values).map(|(name, value)| number(name, value)).collect()
}

/// Nothing if it is 1.
pub(super) fn opacity(name: &str, value: f64) -> String {
    if value < 1.0 { number(name, value) } else { String::new() }
}

/// A colour's attribute, and the one for its alpha.
pub(super) fn color([name, alpha_name]: [&str; 2], color: Color, faded: f64) -> String {
    let Color { r, g, b, a } = color;
    let alpha = opacity(alpha_name, faded * f64::from(a) / 255.0);
    format!(r##" {name}="#{r:02x}{g:02x}{b:02x}"{alpha}"##)
}

/// Nothing if it moves nothing.
pub(super) fn transform(name: &str, transform: Transform) -> String {
    let Transform { x_axis, y_axis, origin } = transform;
    let [a, b, c, d, x, y] =
        [x_axis.x, x_axis.y, y_axis.x, y_axis.y, origin.x, origin.y].map(Number);
    if transform == Transform::IDENTITY {
        String::new()
    } else if transform.only_shifts() {
        format!(r#" {name}="translate({x} {y})""#)
    } else {
        format!(r#" {name}="matrix({a} {b} {c} {d} {x} {y})""#)
    }
}

pub(super) struct PathData<'a>(pub &'a BezPath);

impl Display for PathData<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut command = |letter: char, points: &[Point]| {
            f.write_char(letter)?;
            points.iter().zip(["", " ", " "]).try_for_each(|(point, gap)| {
                write!(f, "{gap}{} {}", Number(point.x), Number(point.y))
            })
        };
        self.0.iter().try_for_each(|element| match element {
            PathEl::MoveTo(to) => command('M', &[to]),
            PathEl::LineTo(to) => command('L', &[to]),
            PathEl::QuadTo(control, to) => command('Q', &[control, to]),
            PathEl::CurveTo(first, second, to) => command('C', &[first, second, to]),
            PathEl::ClosePath => command('Z', &[]),
        })
    }
}

/// All that differs from SVG's defaults, and the width.
pub(super) fn pen(pen: &Pen) -> String {
    let mut attributes = number("stroke-width", pen.width);
    if let Some(dash) = &pen.dash {
        let lengths: Vec<String> = dash.iter().map(|&length| Number(length).to_string()).collect();
        attributes += &format!(r#" stroke-dasharray="{}""#, lengths.join(" "));
    }
    if pen.dash_offset != 0.0 {
        attributes += &number("stroke-dashoffset", pen.dash_offset);
    }
    if pen.miter_limit != 4.0 {
        attributes += &number("stroke-miterlimit", pen.miter_limit);
    }
    let cap = match pen.cap {
        Cap::Butt => "",
        Cap::Round => r#" stroke-linecap="round""#,
        Cap::Square => r#" stroke-linecap="square""#,
    };
    let join = match pen.join {
        Join::Miter => "",
        Join::Round => r#" stroke-linejoin="round""#,
        Join::Bevel => r#" stroke-linejoin="bevel""#,
    };
    attributes + cap + join
}

/// Nothing unless it is.
pub(super) fn crisp(is_crisp: bool) -> &'static str {
    if is_crisp { r#" shape-rendering="crispEdges""# } else { "" }
}

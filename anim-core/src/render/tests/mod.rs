//! Tests of whole pictures, against areas worked out by formula and against another rasteriser.

mod coverage;
mod extremes;
mod grids;
mod images;
mod layers;
mod morphs;
mod oracle;
mod outlines;
mod sameness;
mod styles;
mod text;

use proptest::test_runner::{Config, RngSeed};

use crate::scene::{NodeId, SceneView, Value};
use crate::value::colors::{BLACK, WHITE};
use crate::{Color, Frame, Kind, Paint, Renderer, Scene, Vec2};

/// Sets properties: `set!(scene, id, Radius: 5.0, Fill: RED)`.
macro_rules! set {
    ($scene:expr, $id:expr $(, $prop:ident: $value:expr)*) => {{
        $($scene.set($id, crate::scene::Prop::$prop, super::Given::from($value).0).unwrap();)*
    }};
}

/// Adds a shape: `add!(scene, Circle, Radius: 5.0, Fill: RED)`.
macro_rules! add {
    ($scene:expr, $kind:ident $(, $prop:ident: $value:expr)*) => {{
        let id = $scene.create(crate::Kind::$kind);
        set!($scene, id $(, $prop: $value)*);
        $scene.attach(id).unwrap();
        id
    }};
}
use {add, set};

/// A property's value, from the shortest way to write it.
struct Given(Value);

macro_rules! given {
    ($($type:ty => $via:ty),*) => {$(
        impl From<$type> for Given {
            fn from(value: $type) -> Self {
                Self(<$via>::from(value).into())
            }
        }
    )*};
}

given! {
    f64 => f64, i32 => f64, bool => bool, Vec2 => Vec2, (f64, f64) => Vec2, (i32, i32) => Vec2,
    Color => Paint, crate::Gradient => Paint, &str => String, Vec<Vec2> => Vec<Vec2>,
    Vec<f64> => Vec<f64>, Vec<Color> => Vec<Color>, crate::Cells => crate::Cells,
    crate::ShapeRef => Option<crate::ShapeRef>, crate::Anchor => crate::Anchor,
    crate::Align => crate::Align, crate::Arrow => crate::Arrow, crate::Font => crate::Font,
    crate::ImageSource => crate::ImageSource
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A black canvas, on which the brightness of a white shape is its coverage.
fn stage(width: u32, height: u32) -> Scene {
    Scene::new(width, height, BLACK)
}

fn draw(scene: &Scene) -> Frame {
    Renderer::new().draw(scene).clone()
}

fn coverage(frame: &Frame, x: u32, y: u32) -> f64 {
    f64::from(frame.pixel(x, y).g) / 255.0
}

fn places(frame: &Frame) -> impl Iterator<Item = (u32, u32)> + use<> {
    let width = frame.width();
    (0..frame.height()).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

fn area(frame: &Frame) -> f64 {
    places(frame).map(|(x, y)| coverage(frame, x, y)).sum()
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

/// The greatest difference in any channel of any pixel.
fn difference(a: &Frame, b: &Frame) -> u8 {
    a.to_rgba().into_iter().zip(b.to_rgba()).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

/// The box around the pixels that are more than half covered.
fn ink_box(frame: &Frame) -> crate::value::Bounds {
    let inked = places(frame).filter(|&(x, y)| coverage(frame, x, y) > 0.5);
    let corners = inked.flat_map(|(x, y)| [Vec2::from((x, y)), Vec2::from((x + 1, y + 1))]);
    crate::value::Bounds::of_points(corners).unwrap()
}

#[track_caller]
fn assert_color(actual: Color, expected: [u8; 4]) {
    let channels = [actual.r, actual.g, actual.b, actual.a];
    let near =
        channels.iter().zip(expected).all(|(actual, expected)| actual.abs_diff(expected) <= 1);
    assert!(near, "{channels:?} is not {expected:?}");
}

fn encode(image: impl Into<image::DynamicImage>, format: image::ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(width: u32, height: u32, color: impl Fn(u32, u32) -> Color) -> Vec<u8> {
    let texel = |Color { r, g, b, a }| image::Rgba([r, g, b, a]);
    let image = image::RgbaImage::from_fn(width, height, |x, y| texel(color(x, y)));
    encode(image, image::ImageFormat::Png)
}

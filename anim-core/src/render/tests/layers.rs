//! What layers cost, and that they draw the same however they are drawn.

use super::{add, set, stage};
use crate::scene::{Prop, Value};
use crate::value::colors::{BLUE, GOLD, RED, WHITE};
use crate::value::lower_simd_levels;
use crate::{Blend, Renderer, Scene};

#[test]
fn a_still_blur_is_not_worked_out_again_and_a_moved_one_costs_its_area() {
    let mut scene = stage(800, 600);
    let cloud = add!(scene, Rect, Pos: (100, 100), Fill: WHITE, Blur: 3);
    let ball = add!(scene, Circle, Pos: (90, 100), Fill: RED);
    let mut renderer = Renderer::new();
    renderer.draw(&scene);
    let area = (20 + 2 * 9) * (20 + 2 * 9);
    assert_eq!(renderer.pixels_filtered(), area);
    assert_eq!(renderer.draw(&scene).changed(), None);
    set!(scene, ball, X: 110);
    assert!(renderer.draw(&scene).changed().is_some());
    assert_eq!(renderer.pixels_filtered(), area);
    set!(scene, cloud, X: 700);
    renderer.draw(&scene);
    assert_eq!(renderer.pixels_filtered(), 2 * area);
}

fn with_every_layer(time: f64) -> Scene {
    let mut scene = stage(300, 200);
    add!(scene, Rect, Pos: (150, 100), Size: (260, 90), Rotation: 0.3, Fill: GOLD, Blur: 20);
    let window = add!(scene, Circle, Pos: (100.0 + 30.0 * time, 90.0), Radius: 70, Fill: BLUE, Opacity: 0.7, Blur: 2);
    let window = scene.handle(window);
    let modes = [
        Blend::Add,
        Blend::ColorBurn,
        Blend::ColorDodge,
        Blend::SoftLight,
        Blend::Hue,
        Blend::Luminosity,
    ];
    for (index, mode) in (0..).zip(modes) {
        let id = add!(scene, Ellipse, Pos: (40 + 40 * index, 100), Size: (60, 150), Fill: RED.with_alpha(0.8), ShadowBlur: 5);
        let link = if index % 2 == 0 { Prop::Clip } else { Prop::Mask };
        let values: [(Prop, Value); 3] = [
            (Prop::Blend, mode.into()),
            (Prop::Shadow, WHITE.into()),
            (link, Some(window.clone()).into()),
        ];
        values.into_iter().for_each(|(prop, value)| scene.set(id, prop, value).unwrap());
    }
    add!(scene, View, Pos: (240, 50), Size: (90, 70), Zoom: 0.5, Rotation: time, Snap: true);
    scene
}

#[test]
fn layers_are_the_same_at_every_simd_level_and_after_any_frame() {
    let mut renderers: Vec<Renderer> =
        lower_simd_levels().into_iter().map(|level| Renderer::new().with_level(level)).collect();
    for time in [0.0, 0.4, 0.4, 3.0] {
        let scene = with_every_layer(time);
        let fresh = Renderer::new().threads(1).draw(&scene).clone();
        renderers.iter_mut().for_each(|renderer| assert!(*renderer.draw(&scene) == fresh));
    }
}

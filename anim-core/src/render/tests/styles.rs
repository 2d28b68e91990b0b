use super::*;
use crate::colors::{BLUE, LIME, RED, TRANSPARENT};
use crate::{Anchor, Arrow, Gradient};

#[test]
fn siblings_go_by_z_then_by_age() {
    let mut scene = stage(4, 4);
    let group = add!(scene, Group);
    let parent = scene.handle(group);
    add!(scene, Rect, Fill: RED, Z: 99, Parent: parent);
    let blue = add!(scene, Rect, Fill: BLUE);
    let lime = add!(scene, Rect, Fill: LIME, Z: -0.0);
    assert_eq!(draw(&scene).pixel(1, 1), LIME);
    set!(scene, lime, Z: -1);
    assert_eq!(draw(&scene).pixel(1, 1), BLUE);
    set!(scene, blue, Z: -0.5);
    assert_eq!(draw(&scene).pixel(1, 1), RED);
    set!(scene, group, Visible: false);
    assert_eq!(draw(&scene).pixel(1, 1), BLUE);
}

#[test]
fn a_group_or_a_stroked_shape_fades_as_one_picture() {
    let mut scene = stage(80, 20);
    let group = add!(scene, Group, Opacity: 0.5, Pos: (10, 10));
    let parent = scene.handle(group);
    add!(scene, Rect, Fill: RED, Parent: parent.clone());
    add!(scene, Rect, Fill: BLUE, Parent: parent, X: 10);
    add!(scene, Rect, Pos: (60, 10), Fill: RED, Stroke: BLUE, StrokeWidth: 8, Opacity: 0.5);
    let frame = draw(&scene);
    for (red_alone, blue_over_red) in [(5, 15), (60, 52)] {
        assert_color(frame.pixel(red_alone, 10), [128, 0, 0, 255]);
        assert_color(frame.pixel(blue_over_red, 10), [0, 0, 128, 255]);
    }
}

#[test]
fn a_translucent_background_keeps_straight_alpha() {
    let mut scene = Scene::new(3, 1, TRANSPARENT);
    add!(scene, Rect, Size: (2, 1), Anchor: Anchor::TopLeft, Fill: RED, Opacity: 0.5);
    add!(scene, Rect, Size: (1, 1), Anchor: Anchor::TopLeft, Fill: BLUE.with_alpha(0.5));
    let frame = draw(&scene);
    assert_color(frame.pixel(0, 0), [85, 0, 170, 191]);
    assert_eq!(frame.to_rgba()[4..], [255, 0, 0, 127, 0, 0, 0, 0]);
    assert_eq!(frame.pixels()[1..], [0xff_80_80, 0xff_ff_ff]);
}

#[test]
fn the_camera_moves_all_but_what_is_fixed() {
    let mut scene = stage(100, 100);
    let group = add!(scene, Group, Pos: (40, 40));
    let parent = scene.handle(group);
    let rect = add!(scene, Rect, Pos: (20, 10), Size: (10, 4), Fill: WHITE, Parent: parent);
    set!(scene, NodeId::CAMERA, Zoom: 2, Rotation: std::f64::consts::FRAC_PI_2);
    let seen = ink_box(&draw(&scene));
    assert_eq!((seen.center(), seen.size()), ((50, 30).into(), (8, 20).into()));
    for pinned in [rect, group] {
        set!(scene, pinned, Fixed: true);
        let seen = ink_box(&draw(&scene));
        assert_eq!((seen.center(), seen.size()), ((60, 50).into(), (10, 4).into()));
        set!(scene, pinned, Fixed: false);
    }
}

#[test]
fn a_scale_draws_sharply_at_the_larger_size() {
    let mut scene = stage(11, 7);
    add!(scene, Rect, Pos: (1.25, 2.5), Size: (3.5, 1.25), Anchor: Anchor::TopLeft, Fill: WHITE);
    let mut renderer = Renderer::new().scale(4.0);
    let frame = renderer.draw(&scene);
    assert_eq!((frame.width(), frame.height(), area(frame)), (44, 28, 70.0));
    assert!(frame.pixels().iter().all(|pixel| [0, 0xff_ff_ff].contains(pixel)));
    for (scale, size) in [(0.5, (6, 4)), (0.0, (1, 1)), (-3.0, (1, 1)), (f64::NAN, (11, 7))] {
        renderer.set_scale(scale);
        let frame = renderer.draw(&scene);
        assert_eq!((frame.width(), frame.height()), size);
    }
    renderer.set_scale(f64::INFINITY);
    assert_eq!(renderer.draw(&stage(4096, 1)).pixels().len(), 16_384 * 4);
}

#[test]
fn gradients_are_in_the_shapes_own_space() {
    let colors = vec![RED, LIME, BLUE];
    let linear = Gradient::linear(Vec2::new(5.0, 0.0), Vec2::new(25.0, 0.0), colors.clone());
    let radial = Gradient::radial(Vec2::new(10.0, 5.0), 15.0, colors);
    let shares: [fn(Vec2) -> f64; 2] =
        [|own| (own.x - 5.0) / 20.0, |own| (own - Vec2::new(10.0, 5.0)).length() / 15.0];
    for (gradient, share) in [linear, radial].into_iter().zip(shares) {
        let mut scene = stage(40, 40);
        let id = add!(scene, Rect, Pos: (-30, 20), Size: (200, 200), Anchor: Anchor::Left, Rotation: 0.3,
            Scale: 2, Fill: gradient);
        let (frame, to_own) = (draw(&scene), scene.to_world(id).inverse().unwrap());
        for (x, y) in places(&frame) {
            let own = to_own.point(Vec2::from((x, y)) + Vec2::new(0.5, 0.5));
            let along = 2.0 * share(own).clamp(0.0, 1.0);
            let [r, g, b] = [0.0, 1.0, 2.0].map(|stop: f64| 1.0 - (along - stop).abs());
            assert_color(
                frame.pixel(x, y),
                [r, g, b, 1.0].map(|part| (255.0 * part).round() as u8),
            );
        }
    }
}

#[test]
fn draw_shows_a_share_of_the_outline_by_length() {
    let mut scene = stage(100, 100);
    let corners = vec![Vec2::new(10.0, 10.0), Vec2::new(30.0, 10.0), Vec2::new(30.0, 90.0)];
    let path = add!(scene, Path, Points: corners, Stroke: WHITE);
    for (share, length) in [(-1.0, 0.0), (0.1, 10.0), (0.5, 50.0), (2.0, 100.0)] {
        set!(scene, path, Draw: share);
        assert_near(area(&draw(&scene)), 2.0 * length, 0.1);
    }
}

#[test]
fn a_shape_with_no_stroke_is_traced_then_filled() {
    let mut scene = stage(100, 100);
    let circle = add!(scene, Circle, Pos: (50, 50), Radius: 40, Fill: WHITE);
    let whole = draw(&scene);
    set!(scene, circle, Draw: 0.25);
    let quarter = draw(&scene);
    assert_near(area(&quarter), 2.0 * 20.0 * std::f64::consts::PI, 0.5);
    assert_eq!((ink_box(&quarter).min, ink_box(&quarter).max), ((50, 9).into(), (91, 50).into()));
    set!(scene, circle, Draw: 0.85);
    assert_near(coverage(&draw(&scene), 50, 50), 0.5, 0.01);
    set!(scene, circle, Draw: 0.9999);
    assert!(difference(&draw(&scene), &whole) <= 1);
}

#[test]
fn an_arrowhead_rides_the_tip_and_is_as_translucent_as_its_shaft() {
    let mut scene = stage(120, 40);
    add!(scene, Line, From: (10, 20), To: (110, 20), Arrow: Arrow::End, Draw: 0.505,
        Stroke: WHITE.with_alpha(0.6), StrokeWidth: 4);
    let frame = draw(&scene);
    (10..56).for_each(|x| assert_near(coverage(&frame, x, 20), 0.6, 0.005));
    assert_near(coverage(&frame, 44, 25), 0.6, 0.005);
    assert_eq!([coverage(&frame, 40, 25), coverage(&frame, 61, 20)], [0.0, 0.0]);
}

#[test]
fn a_curved_arrow_is_its_shaft_and_its_heads_with_no_overlap() {
    let (radius, width, head) = (80.0, 4.0, 18.0);
    for (arrow, heads, drawn, alpha) in
        [(Arrow::End, 1.0, 1.0, 1.0), (Arrow::Start, 1.0, 0.5, 0.6), (Arrow::Both, 2.0, 0.7, 0.6)]
    {
        let mut scene = stage(120, 120);
        add!(scene, Path, Svg: "M100 20 A80 80 0 0 1 20 100", Arrow: arrow, Draw: drawn,
            Stroke: WHITE.with_alpha(alpha), StrokeWidth: width);
        let under_head = 2.0 * radius * f64::asin(head / radius / 2.0);
        let shaft = (radius * std::f64::consts::FRAC_PI_2 * drawn - heads * under_head) * width;
        assert_near(area(&draw(&scene)), (shaft + heads * 0.45 * head * head) * alpha, 2.0);
    }
}

use std::f64::consts::PI;

use proptest::prelude::*;

use super::*;

/// The area of a disc within a pixel, summed over thin columns.
fn disc_in_pixel(center: Vec2, radius: f64, (x, y): (u32, u32)) -> f64 {
    const COLUMNS: u32 = 200;
    let height = |column: u32| {
        let dx = f64::from(x) + (f64::from(column) + 0.5) / f64::from(COLUMNS) - center.x;
        let reach = ((radius - dx) * (radius + dx)).max(0.0).sqrt();
        overlap(center.y - reach, center.y + reach, y)
    };
    (0..COLUMNS).map(height).sum::<f64>() / f64::from(COLUMNS)
}

fn overlap(from: f64, to: f64, pixel: u32) -> f64 {
    (to.min(f64::from(pixel + 1)) - from.max(f64::from(pixel))).max(0.0)
}

fn worst_disc_error(center: Vec2, radius: f64) -> f64 {
    let mut scene = stage(36, 36);
    add!(scene, Circle, Pos: center, Radius: radius, Fill: WHITE);
    let frame = draw(&scene);
    let error = |(x, y)| (coverage(&frame, x, y) - disc_in_pixel(center, radius, (x, y))).abs();
    places(&frame).map(error).fold(0.0, f64::max)
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_circle_covers_each_pixel_by_its_area(x in -9.0..45.0, y in -9.0..45.0, size in 0.0..6.0_f64) {
        assert_near(worst_disc_error(Vec2::new(x, y), size.exp2()), 0.0, 0.08);
    }

    #[test]
    fn so_does_one_smaller_than_a_pixel(x in -1.0..4.0, y in 30.0..37.0, radius in 0.0..1.0) {
        assert_near(worst_disc_error(Vec2::new(x, y), radius), 0.0, 0.01);
    }

    #[test]
    fn so_does_one_whose_centre_is_far_away(angle in 0.0..6.3, digits in 2.0..9.0) {
        let radius = 10.0_f64.powf(digits);
        let center = Vec2::new(18.0, 18.0) + Vec2::new(radius, 0.0).rotate(angle);
        assert_near(worst_disc_error(center, radius), 0.0, 0.06);
    }

    #[test]
    fn a_circle_has_the_area_of_the_formula(x in 30.0..31.0, y in 30.0..31.0, radius in 0.2..28.0) {
        let mut scene = stage(60, 60);
        add!(scene, Circle, Pos: (x, y), Radius: radius, Fill: WHITE);
        assert_near(area(&draw(&scene)), PI * radius * radius, 0.35 * f64::sqrt(radius));
    }

    #[test]
    fn a_rect_covers_each_pixel_by_its_area(
        x in -20.0..60.0, y in -20.0..60.0, width in 0.0..50.0, height in 0.0..50.0, opacity in 0.0..1.0,
    ) {
        let mut scene = stage(41, 41);
        add!(scene, Rect, Pos: (x, y), Size: (width, height), Anchor: crate::Anchor::TopLeft,
            Fill: WHITE, Opacity: opacity);
        let frame = draw(&scene);
        for (col, row) in places(&frame) {
            let exact = overlap(x, x + width, col) * overlap(y, y + height, row) * opacity;
            assert_near(coverage(&frame, col, row), exact, 1.05 / 255.0);
        }
    }

    #[test]
    fn turned_shapes_keep_their_area(rotation in 0.0..6.3, scale in 0.5..1.5) {
        let area_of = |dress: &dyn Fn(&mut Scene) -> NodeId| {
            let mut scene = stage(100, 100);
            let id = dress(&mut scene);
            set!(scene, id, Pos: (50.3, 49.6), Rotation: rotation, Scale: scale);
            area(&draw(&scene)) / (scale * scale)
        };
        let size = (40, 20);
        assert_near(area_of(&|scene| add!(scene, Rect, Size: size, Fill: WHITE)), 800.0, 0.3);
        assert_near(area_of(&|scene| add!(scene, Ellipse, Size: size, Fill: WHITE)), 200.0 * PI, 4.0);
        let rounded = area_of(&|scene| add!(scene, Rect, Size: size, Corner: 6, Fill: WHITE));
        assert_near(rounded, 800.0 - (4.0 - PI) * 36.0, 2.0);
        let frame = area_of(&|scene| add!(scene, Rect, Size: size, Stroke: WHITE, StrokeWidth: 4));
        assert_near(frame, 44.0 * 24.0 - 36.0 * 16.0, 0.5);
        let ring = area_of(&|scene| add!(scene, Circle, Radius: 20, Stroke: WHITE, StrokeWidth: 6));
        assert_near(ring, PI * (23.0 * 23.0 - 17.0 * 17.0), 2.5);
        let blot = area_of(&|scene| add!(scene, Circle, Radius: 2, Stroke: WHITE, StrokeWidth: 40));
        assert_near(blot, PI * 22.0 * 22.0, 4.0);
    }
}

#[test]
fn shapes_far_off_the_canvas_leave_it_alone() {
    for kind in [Kind::Circle, Kind::Ellipse, Kind::Rect] {
        for far in [-1e300, -65_536.0, -40.0, 80.0, 65_556.0, 4_294_967_316.0, 1e300] {
            for pos in [(far, 20.0), (20.0, far), (far, far)] {
                let mut scene = stage(40, 40);
                let id = scene.create(kind);
                set!(scene, id, Pos: pos, Fill: WHITE, Stroke: WHITE);
                scene.attach(id).unwrap();
                assert_eq!(area(&draw(&scene)), 0.0, "a {kind} at {pos:?}");
            }
        }
    }
}

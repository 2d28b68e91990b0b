use anim_core::prelude::*;
use tests::failure;
use tests::oracle::Errors;

use crate::kit::{
    assert_draws, assert_exports, assert_exports_within, difference, frame_at, inked_area,
};

#[test]
fn caps_joins_and_offsets_draw_as_in_svg() {
    for (cap, join, cap_name, join_name) in [
        (Cap::Butt, Join::Bevel, "butt", "bevel"),
        (Cap::Round, Join::Round, "round", "round"),
        (Cap::Square, Join::Miter, "square", "miter"),
    ] {
        let story = animation! {
            canvas { size: (200, 140) }
            add path { svg: "M20 50 L50 15 L80 50 L110 20", stroke: BLACK, stroke_width: 12, cap: cap, join: join };
            add path { svg: "M130 20 L175 28 L130 36", stroke: RED, stroke_width: 6, cap: cap, join: join, miter_limit: 8 };
            add path { svg: "M20 90 Q60 50 100 90", stroke: BLUE, stroke_width: 6, cap: cap, dash: [10, 14], dash_offset: -5 };
            add line { from: (20, 120), to: (110, 120), stroke: GREEN, stroke_width: 8, cap: cap, dash: [0, 16] };
            add rect { pos: (155, 90), size: (50, 40), stroke: NAVY, stroke_width: 10, join: join };
            add path { svg: "M190 130 L190 130", stroke: BLACK, stroke_width: 10, cap: cap };
        };
        assert_draws(
            &story,
            &format!(
                r#"<g fill="none" stroke-linecap="{cap_name}" stroke-linejoin="{join_name}">
                <path d="M20 50 L50 15 L80 50 L110 20" stroke="black" stroke-width="12"/>
                <path d="M130 20 L175 28 L130 36" stroke="red" stroke-width="6" stroke-miterlimit="8"/>
                <path d="M20 90 Q60 50 100 90" stroke="blue" stroke-width="6" stroke-dasharray="10 14" stroke-dashoffset="-5"/>
                <path d="M20 120 H110" stroke="green" stroke-width="8" stroke-dasharray="0 16"/>
                <rect x="130" y="70" width="50" height="40" stroke="navy" stroke-width="10"/>
                <path d="M190 130 L190 130" stroke="black" stroke-width="10"/></g>"#
            ),
        );
    }
}

#[test]
fn a_cap_adds_its_area_also_to_the_tail_of_an_arrow() {
    let area = |cap: Cap, arrow: bool| {
        let story = animation! { add line { from: (100, 100), to: (300, 150), stroke_width: 20, cap: cap, arrow: arrow }; };
        inked_area(&frame_at(&story, 0.0))
    };
    for (arrow, ends) in [(false, 2.0), (true, 1.0)] {
        assert!((area(Cap::Round, arrow) - area(Cap::Butt, arrow) - ends * PI * 50.0).abs() < 2.0);
        assert!((area(Cap::Square, arrow) - area(Cap::Butt, arrow) - ends * 200.0).abs() < 1.0);
    }
}

#[test]
fn the_even_odd_rule_leaves_holes_for_the_eye_and_for_contains() {
    let story = animation! {
        canvas { size: (200, 100) }
        let frame = path { svg: "M10 10h80v80h-80z M30 30h40v40h-40z", fill: BLACK, fill_rule: FillRule::EvenOdd };
        add polygon { points: [(150, 8), (175, 90), (108, 38), (192, 38), (125, 90)], fill: RED, fill_rule: FillRule::EvenOdd };
        let found = [frame.contains((50, 50)), frame.contains((20, 50)), frame.outline.contains((50, 50))];
    };
    assert_eq!(tests::finished(&story).get::<Vec<bool>>("found"), [false, true, false]);
    crate::kit::assert_draws_within(
        &story,
        r#"<g fill-rule="evenodd"><path d="M10 10h80v80h-80z M30 30h40v40h-40z"/>
        <polygon points="150 8 175 90 108 38 192 38 125 90" fill="red"/></g>"#,
        // Coverage is not exact in the pixels where an outline crosses itself.
        tests::oracle::Errors { mean: 0.5, worst: 160 },
    );
}

#[test]
fn draw_from_is_the_other_end_and_leaves_dashes_in_place() {
    assert_draws(
        &animation! {
            canvas { size: (200, 140) }
            add line { from: (0, 10), to: (200, 10), stroke_width: 6, draw_from: 0.25, draw: 0.75, dash: [30, 10] };
            add circle { pos: (50, 70), radius: 30, stroke: RED, stroke_width: 6, draw_from: 0.25, draw: 0.75 };
            let half = group { draw_from: 0.5 };
            add path { parent: half, points: [(100, 40), (180, 40), (180, 120)], stroke_width: 6, draw_from: 0.5 };
            add rect { pos: (130, 90), draw_from: 0.6, draw: 0.6 };
        },
        r#"<g fill="none" stroke="black" stroke-width="6"><path d="M50 10H70 M80 10H110 M120 10H150 M180 80V120"/>
        <path d="M80 70 A30 30 0 0 1 20 70" stroke="red"/></g>"#,
    );
}

#[test]
fn a_text_is_unwritten_from_its_start_and_an_arrow_keeps_its_head() {
    let story = animation! {
        let words = text { text: "HHHHHHHHHHHH", font_size: 40, pos: (320, 100) };
        let arrow = path { svg: "M100 300 H500", arrow: true, stroke_width: 4 };
        together { tween words.draw_from to 1 over 1s; tween arrow.draw_from to 1 over 1s; }
    };
    let (whole, half) = (frame_at(&story, 0.0), frame_at(&story, 0.5));
    let same = |columns: std::ops::Range<u32>, y| {
        columns.into_iter().all(|x| whole.pixel(x, y) == half.pixel(x, y))
    };
    assert!(same(400..640, 105) && (0..240).all(|x| half.pixel(x, 105) == WHITE));
    assert!(same(301..640, 300) && same(480..640, 304) && half.pixel(298, 300) == WHITE);
    assert_eq!(inked_area(&frame_at(&story, 1.0)), 0.0);
}

#[test]
fn stops_spreads_and_a_focus_draw_as_in_svg() {
    assert_draws(
        &animation! {
            canvas { size: (200, 140) }
            let bands = Gradient::linear((-100, 0), (100, 0), [RED, YELLOW, BLUE, BLACK]).with_stops([0.1, 0.25, 0.25, 0.9]);
            add rect { pos: (100, 15), size: (200, 30), fill: bands };
            add rect { pos: (100, 45), size: (200, 30), fill: Gradient::linear((0, 0), (40, 0), [WHITE, GREEN]).repeating() };
            add rect { pos: (50, 100), size: (100, 80), fill: Gradient::radial((0, 0), 20, [WHITE, NAVY]).reflecting() };
            add circle { pos: (150, 100), radius: 38, fill: Gradient::radial((0, 0), 38, [WHITE, RED]).with_focus((-15, -20)) };
        },
        r#"<linearGradient id="a"><stop offset="0.1" stop-color="red"/><stop offset="0.25" stop-color="yellow"/>
            <stop offset="0.25" stop-color="blue"/><stop offset="0.9"/></linearGradient>
        <linearGradient id="b" x1="0.5" x2="0.7" spreadMethod="repeat"><stop stop-color="white"/><stop offset="1" stop-color="green"/></linearGradient>
        <radialGradient id="c" gradientUnits="userSpaceOnUse" cx="50" cy="100" r="20" spreadMethod="reflect">
            <stop stop-color="white"/><stop offset="1" stop-color="navy"/></radialGradient>
        <radialGradient id="d" gradientUnits="userSpaceOnUse" cx="150" cy="100" r="38" fx="135" fy="80">
            <stop stop-color="white"/><stop offset="1" stop-color="red"/></radialGradient>
        <rect width="200" height="30" fill="url(#a)"/><rect y="30" width="200" height="30" fill="url(#b)"/>
        <rect y="60" width="100" height="80" fill="url(#c)"/><circle cx="150" cy="100" r="38" fill="url(#d)"/>"#,
    );
}

#[test]
fn a_conic_gradient_goes_clockwise_from_its_angle() {
    let story = animation! {
        canvas { size: (120, 120) }
        add rect { pos: (60, 60), size: (120, 120), fill: Gradient::conic((0, 0), 1, [BLACK, WHITE]) };
    };
    let frame = frame_at(&story, 0.0);
    for (x, y) in (0..120).flat_map(|x| (0..120).map(move |y| (x, y))) {
        let turns = ((f64::from(y) - 59.5).atan2(f64::from(x) - 59.5) - 1.0).rem_euclid(TAU) / TAU;
        assert!((f64::from(frame.pixel(x, y).r) - 255.0 * turns).abs() < 1.1, "at {x}, {y}");
    }
    let ring = animation! {
        canvas { size: (120, 120) }
        let wheel = Gradient::conic((5, 0), 1, [RED, YELLOW, BLUE, RED]);
        add circle { pos: (60, 60), radius: 40, rotation: 1, stroke: wheel, stroke_width: 24 };
    };
    assert_exports_within(&ring, Errors { mean: 1.0, worst: 40 });
}

#[test]
fn stops_tween_and_bad_ones_are_refused() {
    let with = |stop: f64| {
        Gradient::linear(Vec2::ZERO, Vec2::new(200.0, 0.0), vec![RED, RED, BLUE, BLUE])
            .with_stops(vec![0.0, stop, stop, 1.0])
    };
    let story = animation! {
        let bar = rect { size: (200, 20), anchor: Anchor::TopLeft, fill: with(0.2) };
        tween bar.fill to with(0.8) over 1s;
    };
    assert_eq!([99, 100].map(|x| frame_at(&story, 0.5).pixel(x, 5)), [RED, BLUE]);
    let refusal = |stops: Vec<f64>| {
        failure(&animation! { add rect { fill: Gradient::conic((0, 0), 0, [RED, BLUE]).with_stops(stops) }; }).message().to_owned()
    };
    assert!(
        refusal(vec![0.5]).ends_with("needs one position for each of its 2 colours, but has 1")
    );
    for stops in [[0.6, 0.5], [0.0, 50.0], [f64::NAN, 1.0]] {
        assert!(refusal(stops.into()).contains("positions from 0 to 1 in rising order"));
    }
}

#[test]
fn the_canvas_chooses_how_tweens_morphs_and_gradients_blend() {
    // Half of the light is 188 in sRGB. Half of Oklab's lightness is an eighth of the light, or 99.
    for (space, middle) in [
        (ColorSpace::Srgb, 128),
        (ColorSpace::LinearRgb, 188),
        (ColorSpace::Oklab, 99),
        (ColorSpace::Oklch, 99),
    ] {
        let story = animation! {
            canvas { size: (101, 80), color_space: space }
            add rect { size: (101, 20), anchor: Anchor::TopLeft, fill: Gradient::linear((0, 0), (101, 0), [BLACK, WHITE]) };
            let (tweened, bound) = (rect { pos: (50, 30), fill: BLACK }, rect { pos: (50, 50) });
            let (dark, light) = (rect { pos: (50, 70), fill: BLACK }, rect { pos: (50, 70), fill: WHITE });
            let tone = BLACK;
            bind bound.fill = tone;
            together {
                tween tweened.fill to WHITE over 1s;
                tween tone to WHITE over 1s;
                morph dark into light over 1s;
            }
        };
        assert_eq!(
            [10, 30, 50, 70].map(|y| frame_at(&story, 0.5).pixel(50, y).g),
            [middle; 4],
            "{space:?}"
        );
        assert_exports(&story);
    }
}

#[test]
fn a_dash_offset_of_one_period_changes_nothing() {
    let story = animation! {
        let ants = rect { size: (200, 100), pos: canvas.center, stroke: BLACK, dash: [6, 4] };
        tween ants.dash_offset to 10 over 1s;
    };
    assert!(difference(&frame_at(&story, 0.0), &frame_at(&story, 0.5)) > 200);
    assert_eq!(frame_at(&story, 0.0), frame_at(&story, 1.0));
}

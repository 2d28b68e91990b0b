use anim_core::prelude::*;
use anim_core::testing::TestRun;
use tests::oracle::Errors;
use tests::{failure, finished};

use crate::kit::{
    assert_draws, assert_draws_within, assert_exports, difference, frame_at, inked_area,
};

/// resvg's blur is three box blurs.
const OF_A_BLUR: Errors = Errors { mean: 1.2, worst: 64 };

#[test]
fn clips_and_masks_draw_as_in_svg() {
    assert_draws(
        &animation! {
            canvas { size: (200, 140) }
            let holes = group { pos: (50, 35), rotation: 20deg, visible: false, opacity: 0 };
            add circle { parent: holes, x: -15, radius: 22 };
            add rect { parent: holes, x: 20, size: (30, 30), stroke: RED, stroke_width: 20 };
            add circle { parent: holes, radius: 90, visible: false };
            let stripes = group { clip: holes, opacity: 0.8 };
            for i in 0..5 { add rect { parent: stripes, pos: (50, 10 + 14 * i), size: (100, 8), fill: NAVY }; }
            let fade = rect { pos: (150, 35), size: (80, 60), visible: false, fill: Gradient::linear((-40, 0), (40, 0), [BLACK, TRANSPARENT]) };
            add circle { pos: (150, 35), radius: 33, fill: RED, mask: fade };
            let stencil = group { pos: (50, 105), visible: false };
            add rect { parent: stencil, size: (80, 50), fill: WHITE };
            add circle { parent: stencil, radius: 18, fill: BLACK };
            add rect { pos: (50, 105), size: (90, 40), fill: GREEN, mask: stencil, mask_mode: MaskMode::Luminance };
            let ring = circle { pos: (150, 105), radius: 28, stroke: PURPLE, stroke_width: 16 };
            ring.clip = ring;
        },
        r#"<clipPath id="a" transform="translate(50 35) rotate(20)"><circle cx="-15" r="22"/><rect x="5" y="-15" width="30" height="30"/></clipPath>
        <path clip-path="url(#a)" opacity="0.8" d="M0 10h100 M0 24h100 M0 38h100 M0 52h100 M0 66h100" stroke="navy" stroke-width="8"/>
        <linearGradient id="fade"><stop/><stop offset="1" stop-opacity="0"/></linearGradient>
        <mask id="b" mask-type="alpha"><rect x="110" y="5" width="80" height="60" fill="url(#fade)"/></mask>
        <circle cx="150" cy="35" r="33" fill="red" mask="url(#b)"/>
        <path d="M10 85h80v40h-80z" fill="green"/><circle cx="50" cy="105" r="18" fill="white"/>
        <circle cx="150" cy="105" r="24" fill="none" stroke="purple" stroke-width="8"/>"#,
    );
}

#[test]
fn a_clip_moves_in_its_own_space_and_can_be_changed() {
    let story = animation! {
        let lens = rect { size: (20, 10), pos: (100, 100), fixed: true, visible: false, velocity: (100, 0) };
        let sheet = rect { size: (2000, 2000), clip: lens };
        camera.zoom = 2;
        move lens for 1s;
        remove lens;
        wait 1s;
        sheet.clip = None;
    };
    let mut run = TestRun::new(&story);
    for (seconds, x) in [(0.0, 100), (0.5, 150), (1.5, 200)] {
        let frame = run.run_to(seconds).draw();
        assert_eq!(
            (inked_area(&frame), frame.pixel(x - 10, 95), frame.pixel(x + 9, 104)),
            (200.0, BLACK, BLACK)
        );
    }
    assert_eq!(inked_area(&run.run_to_end().draw()), 640.0 * 480.0);
}

#[test]
fn what_is_clipped_away_is_not_under_the_pointer() {
    let mut run = TestRun::new(&animation! {
        let window = circle { pos: (100, 100), radius: 20, visible: false };
        let list = group { clip: window };
        let item = rect { parent: list, pos: (100, 100), size: (200, 200) };
        wait forever;
    });
    let mut is_hovered_at = |x: i32| {
        run.move_mouse((x, 100)).step();
        run.shape("item").property(anim_core::prop::HOVERED)
    };
    assert_eq!([115, 125].map(&mut is_hovered_at), [true, false]);
}

#[test]
fn shapes_that_mask_each_other_end_and_are_freed() {
    let story = animation! {
        let a = rect { pos: (100, 100), size: (40, 40) };
        let b = rect { pos: (120, 100), size: (40, 40), mask: a, clip: a };
        a.mask = b;
    };
    assert_eq!(inked_area(&frame_at(&story, 0.0)), 800.0);
    assert!(
        failure(&animation! { add rect { clip: camera }; })
            .message()
            .contains("cannot be a `clip`")
    );
    // More than a run can hold, if a shape that refers to itself were never freed.
    finished(&animation! {
        repeat 2100 {
            repeat 1000 { let own = rect {}; own.clip = own; remove own; }
            wait 1ms;
        }
    });
}

/// The share of a normal distribution below `x`, by Simpson's rule.
fn normal_below(x: f64) -> f64 {
    let density = |step: i32| (-0.5 * (x * f64::from(step) / 200.0).powi(2)).exp() / TAU.sqrt();
    let pairs = (0..100)
        .map(|pair| density(2 * pair) + 4.0 * density(2 * pair + 1) + density(2 * pair + 2));
    0.5 + pairs.sum::<f64>() * x / 600.0
}

#[test]
fn a_blur_is_gaussian_at_any_radius_and_in_the_shapes_own_pixels() {
    for deviation in [1.5, 3.9, 4.0, 11.0, 40.0, 130.0, 900.0] {
        let story = animation! {
            canvas { size: (400, 40) }
            // Most of it is outside the frame, and still counts.
            add rect { pos: (170, 20), size: (9000, 9000), anchor: Anchor::Right, scale: 2, blur: deviation / 2 };
        };
        let frame = frame_at(&story, 0.0);
        for (x, y) in (0..400).flat_map(|x| [(x, 0), (x, 39)]) {
            let right =
                255.0 * normal_below(((f64::from(x) + 0.5 - 170.0) / deviation).clamp(-6.0, 6.0));
            let found = frame.pixel(x, y).g;
            assert!(
                (f64::from(found) - right).abs() < 2.5,
                "{found} for {right} at {x} of {deviation}"
            );
        }
    }
}

#[test]
fn blurs_and_shadows_draw_as_in_svg() {
    assert_draws_within(
        &animation! {
            canvas { size: (200, 140) }
            add rect { pos: (40, 35), size: (40, 30), fill: RED, blur: 3, scale_x: 1.5 };
            let card = group { pos: (140, 35), shadow: rgba(0, 0, 128, 0.6), shadow_offset: (6, 8), shadow_blur: 4, opacity: 0.9 };
            add rect { parent: card, size: (50, 30), fill: GOLD };
            add circle { parent: card, x: 25, radius: 12, fill: TEAL };
            let pane = rect { pos: (50, 105), size: (60, 30), visible: false };
            add circle { pos: (50, 105), radius: 22, fill: GREEN, blur: 8, clip: pane };
            add rect { pos: (140, 100), size: (30, 30), rotation: 45deg, fill: WHITE, shadow: BLACK, shadow_offset: (10, 0) };
        },
        r#"<g color-interpolation-filters="sRGB">
        <filter id="a" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="4.5 3"/></filter>
        <filter id="b" x="-1" y="-1" width="3" height="3"><feDropShadow dx="6" dy="8" stdDeviation="4" flood-color="navy" flood-opacity="0.6"/></filter>
        <filter id="c" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="8"/></filter></g>
        <rect x="10" y="20" width="60" height="30" fill="red" filter="url(#a)"/>
        <g filter="url(#b)" opacity="0.9"><rect x="115" y="20" width="50" height="30" fill="gold"/><circle cx="165" cy="35" r="12" fill="teal"/></g>
        <clipPath id="d"><rect x="20" y="90" width="60" height="30"/></clipPath>
        <circle cx="50" cy="105" r="22" fill="green" filter="url(#c)" clip-path="url(#d)"/>
        <path transform="translate(150 100) rotate(45)" d="M-15 -15h30v30h-30z"/>
        <path transform="translate(140 100) rotate(45)" d="M-15 -15h30v30h-30z" fill="white"/>"#,
        OF_A_BLUR,
    );
}

#[test]
fn a_shape_outside_the_frame_casts_its_shadow_in() {
    let story = animation! {
        canvas { size: (100, 60) }
        add rect { pos: (-3000, 30), shadow: BLACK, shadow_offset: (3050, 0), shadow_blur: 2 };
    };
    assert!((inked_area(&frame_at(&story, 0.0)) - 400.0).abs() < 2.0);
    crate::kit::assert_exports_within(&story, OF_A_BLUR);
}

// The colours are pale, since resvg leaves out the step that the next test is about.
#[test]
fn each_blend_mode_draws_as_in_css() {
    use Blend::*;
    let modes = [
        Normal, Add, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight,
        SoftLight, Difference, Exclusion, Hue, Saturation, Color, Luminosity,
    ];
    let names = "normal plus-lighter multiply screen overlay darken lighten color-dodge color-burn hard-light \
        soft-light difference exclusion hue saturation color luminosity";
    for (mode, name) in modes.into_iter().zip(names.split(' ')) {
        let story = animation! {
            canvas { size: (60, 60), background: TRANSPARENT }
            let (across, down) = ([hex("#806050"), hex("#e0a070"), hex("#f0e090")], [hex("#7080d0"), hex("#d0c880"), hex("#807090")]);
            add rect { size: (60, 30), anchor: Anchor::TopLeft, fill: Gradient::linear((0, 0), (60, 0), across) };
            add rect { size: (60, 20), y: 30, anchor: Anchor::TopLeft, fill: hex("#c080a0"), opacity: 0.6 };
            add rect { size: (50, 60), anchor: Anchor::TopLeft, fill: Gradient::linear((0, 0), (0, 60), down), opacity: 0.8, blend: mode };
        };
        let svg = format!(
            r##"<linearGradient id="a"><stop stop-color="#806050"/><stop offset=".5" stop-color="#e0a070"/><stop offset="1" stop-color="#f0e090"/></linearGradient>
            <linearGradient id="b" x2="0" y2="1"><stop stop-color="#7080d0"/><stop offset=".5" stop-color="#d0c880"/><stop offset="1" stop-color="#807090"/></linearGradient>
            <rect width="60" height="30" fill="url(#a)"/><rect y="30" width="60" height="20" fill="#c080a0" opacity="0.6"/>
            <rect width="50" height="60" fill="url(#b)" opacity="0.8" style="mix-blend-mode:{name}"/>"##
        );
        println!("{name}");
        assert_draws_within(&story, &svg, Errors { mean: 1.5, worst: 16 });
    }
}

#[test]
fn a_blend_that_would_go_below_black_gives_up_saturation() {
    let story = animation! {
        canvas { size: (10, 10), background: hex("#ff0000") }
        add rect { fill: hex("#242424"), blend: Blend::Luminosity };
    };
    // By CSS's `ClipColor` it stays a pure red, whose luminosity is 0.3 of its value: 0x24 / 0.3.
    assert_eq!(frame_at(&story, 0.0).pixel(2, 2), hex("#780000"));
}

#[test]
fn a_blend_reaches_the_background_unless_its_group_is_isolated() {
    let story = animation! {
        canvas { size: (40, 20), background: hex("#400000") }
        let (open, closed) = (group {}, group { x: 20, isolate: true });
        for parent in [open, closed] {
            add rect { parent: parent, pos: (10, 10), fill: hex("#102000"), blend: Blend::Add };
        }
    };
    assert_eq!(
        [10, 30].map(|x| frame_at(&story, 0.0).pixel(x, 10)),
        [hex("#502000"), hex("#102000")]
    );
    assert_exports(&story);
}

#[test]
fn effects_tween_rewind_and_go_through_a_morph() {
    let story = animation! {
        let window = rect { size: (300, 60), pos: canvas.center, visible: false };
        let a = circle { radius: 50, pos: canvas.center, clip: window, shadow: RED, shadow_offset: (-40, 0) };
        let b = circle { radius: 50, pos: canvas.center, clip: window, shadow: RED, shadow_offset: (80, 0), blur: 4 };
        morph a into b over 1s;
        tween b { blur: 0, shadow: TRANSPARENT } over 1s;
    };
    let halfway = animation! {
        let window = rect { size: (300, 60), pos: canvas.center, visible: false };
        add circle { radius: 50, pos: canvas.center, clip: window, shadow: RED, shadow_offset: (20, 0), blur: 2 };
    };
    let mut run = TestRun::new(&story);
    let earlier = Run::clone(run.run_to(0.5));
    assert!(difference(&run.draw(), &frame_at(&halfway, 0.0)) < 6);
    let mut renderer = Renderer::new();
    let before = renderer.draw(earlier.scene()).clone();
    assert_eq!(renderer.draw(run.run_to_end().scene()).pixel(400, 240), WHITE);
    assert_eq!(*renderer.draw(earlier.scene()), before);
}

#[test]
fn extreme_and_deeply_nested_effects_are_drawn_in_bounded_time() {
    let frame = frame_at(
        &animation! {
            canvas { size: (64, 64) }
            for size in [-5, 1e-300, 1e9, 1e300] {
                add circle { pos: (32, 32), blur: size, shadow: RED, shadow_blur: size, shadow_offset: (size, size) };
                add rect { pos: (32, 32), scale_x: size, blur: 1, snap: true, opacity: 0.1 };
            }
            let inner = group {};
            repeat 40 { inner = group { parent: inner, shadow: BLUE, shadow_offset: (1, 0), blur: 0.2 }; }
            add rect { parent: inner, pos: (10, 10) };
        },
        0.0,
    );
    assert_eq!([frame.pixel(10, 10), frame.pixel(60, 60)], [BLACK, WHITE]);
}

#[test]
fn only_what_shows_of_blurs_counts_towards_their_limit() {
    // Each that fills the canvas counts for 2²⁴ pixels, so 16 are the most.
    let story = |full: f64| {
        animation! {
            canvas { size: (4096, 4096) }
            repeat full { add rect { size: canvas.size, pos: canvas.center, blur: 2 }; }
            repeat 50 {
                add rect { size: canvas.size, pos: canvas.center, blur: 2, parent: group { visible: false } };
                add circle { x: -500, shadow: RED, shadow_blur: 100 };
            }
        }
    };
    assert_eq!(story(16.0).start().err(), None);
    tests::assert_fails(&story(17.0), "cover more than 268435456 pixels");
}

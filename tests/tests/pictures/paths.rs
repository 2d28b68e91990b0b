use anim_core::Frame;
use anim_core::prelude::*;

fn filled(data: &str) -> Frame {
    let data = data.to_owned();
    let story = animation! {
        canvas { size: (100, 100), background: BLACK }
        add path { svg: data, fill: WHITE, stroke: TRANSPARENT };
    };
    Renderer::new().draw(story.start().unwrap().scene()).clone()
}

#[track_caller]
fn assert_alike(data: &str, expected: &str) {
    let [one, other] = [data, expected].map(|data| filled(data).to_rgba());
    assert!(other.chunks(4).any(|pixel| pixel[0] == 255), "{expected} is blank");
    let worst = one.iter().zip(other).map(|(one, other)| one.abs_diff(other)).max().unwrap();
    assert!(worst <= 1, "{data} is out by {worst}");
}

/// SVG 1.1, 8.3.6 and 8.3.7.
#[test]
fn a_smooth_curve_reflects_only_a_curve_of_its_own_kind() {
    for (before, smooth, spelled_out) in [
        ("M10 10 H60 V30 Z", "S10 90 80 90", "C10 10 10 90 80 90"),
        ("M10 10 Q60 0 60 30 Z", "T80 90 H10", "L80 90 H10"),
        ("M10 10 Q80 10 50 50", "S10 90 80 90", "C50 50 10 90 80 90"),
        ("M10 10 C20 0 80 10 50 50", "T80 90", "L80 90"),
        ("M10 10 C20 0 80 10 50 50", "S10 90 80 90", "C20 90 10 90 80 90"),
        ("M10 10 Q80 10 50 50", "T80 90", "Q20 90 80 90"),
    ] {
        assert_alike(&format!("{before} {smooth}"), &format!("{before} {spelled_out}"));
    }
}

#[test]
fn every_separator_that_svg_allows_is_read() {
    let plain = "M10 50 A40 30 0 1 1 90 50 Z";
    assert_alike("M10\x0c50 A40 , 30 , 0 , 1 , 1 , 90 , 50 z", plain);
    assert_alike("M10,50A40,30,0,1190,50Z", plain);
}

#[test]
fn relative_commands_go_on_from_the_current_point() {
    assert_alike(
        "m10 10 h30 v20 l-30 10 z m40 0 q20 0 20 20 t20 20 c0 9 -9 9 -9 19 s-9 9 -19 9 a9 9 0 0 1 -9 -9 z l-9 70 h9",
        "M10 10 H40 V30 L10 40 Z M50 10 Q70 10 70 30 Q70 50 90 50 C90 59 81 59 81 69 C81 79 72 78 62 78 \
         A9 9 0 0 1 53 69 Z M50 10 L41 80 H50",
    );
}

#[test]
fn parts_that_abut_leave_no_seam_whichever_way_they_wind() {
    let square = "M10 10 H90 V90 H10 Z";
    for parts in [
        "M10 10 H50.5 V90 H10 Z M50.5 10 H90 V90 H50.5 Z",
        "M10 10 H50.5 V90 H10 Z M50.5 10 V90 H90 V10 Z",
        "M10 10 V30.3 H90 V10 Z M10 30.3 H90 V90 H10 Z",
        "M10 10 H90 V90 Z M10 10 V90 H90 Z",
        "M10 10 V90 H90 V10 H60.5 V40.5 H30.5 V10 Z M30.5 10 H60.5 V40.5 H30.5 Z",
    ] {
        assert_alike(parts, square);
    }
    let curved = filled("M10 10 H40 Q80 50 40 90 H10 Z M40 10 Q80 50 40 90 H90 V10 Z");
    assert!((10..90).all(|y| (10..90).all(|x| curved.pixel(x, y) == WHITE)));
}

#[test]
fn holes_and_overlaps_keep_the_non_zero_rule_beside_a_seam() {
    let halves = "M10 10 H50.5 V90 H10 Z M50.5 10 V90 H90 V10 Z";
    let frame =
        filled(&format!("{halves} M20 20 V30 H30 V20 Z M20 60 H30 V70 H20 Z M60 20 H70 V30 H60 Z"));
    let seen = [(25, 25), (25, 65), (65, 25), (50, 50)].map(|(x, y)| frame.pixel(x, y));
    assert_eq!(seen, [BLACK, WHITE, BLACK, WHITE]);
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 100,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn tangled_loops_of_any_size_are_drawn(
        loops in proptest::collection::vec(proptest::collection::vec((0..5, 0..5), 1..6), 2..5),
        exponent in proptest::sample::select(vec![-300, -100, -9, 0, 1, 8]),
    ) {
        let corners = |own: &Vec<(i32, i32)>| -> String {
            own.iter().map(|(x, y)| format!("{x}e{exponent} {y}e{exponent} ")).collect()
        };
        let data: String = loops.iter().map(|own| format!("M{}", corners(own))).collect();
        let scale = 20.0 * 10f64.powi(-exponent);
        let story = animation! {
            canvas { size: (100, 100), background: BLACK }
            add path { svg: data, fill: WHITE, stroke: TRANSPARENT, scale };
        };
        let frame = Renderer::new().draw(story.start().unwrap().scene()).clone();
        assert_eq!(frame.pixel(90, 90), BLACK);
    }
}

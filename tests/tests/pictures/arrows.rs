use anim_core::prelude::*;
use anim_core::{Arrow, Frame};

use crate::kit::{difference, frame_at, inked_area};

/// Antialiasing, where a shaft runs into its head or only meets it.
const SEAM: u8 = 48;

fn arrow(from: (f64, f64), to: (f64, f64), arrow: Arrow, scale: f64) -> Frame {
    let story = animation! {
        canvas { size: (240, 120) }
        add line { pos: (120, 90), from, to, arrow, scale };
    };
    frame_at(&story, 0.0)
}

/// Dashes that start with a long gap leave only the heads.
fn area_of_heads(svg: &'static str, arrow: Arrow) -> f64 {
    let story = animation! {
        canvas { size: (120, 120) }
        add path { svg, arrow, dash: [0, 10000] };
    };
    inked_area(&frame_at(&story, 0.0))
}

#[test]
fn a_head_keeps_its_size_however_the_path_turns_under_it() {
    // A triangle 6 + 3 × 2 long, and nine tenths as wide.
    let head = 12.0 * 10.8 / 2.0;
    for svg in [
        "M20 50 H100",
        "M20 50 H100 v3",
        "M20 50 H100 v6",
        "M20 50 H100 h-6",
        "M20 50 H100 v3 h-3 v3",
        "M20 50 H100 a3 3 0 0 1 0 6",
        "M20 50 v3 H100 v3",
        "M20 20 H100 M60 90 h3",
        "M20 20 h3 M20 90 H100",
    ] {
        for (arrow, heads) in [(Arrow::End, 1.0), (Arrow::Start, 1.0), (Arrow::Both, 2.0)] {
            let area = area_of_heads(svg, arrow);
            assert!((area - heads * head).abs() < 1.0, "{svg} with {arrow:?}: {area}");
        }
    }
}

#[test]
fn a_head_stands_on_the_path_its_own_length_from_the_tip() {
    let bent = animation! {
        canvas { size: (240, 120) }
        add path { points: [(20, 50), (200, 50), (200, 56)], arrow: true, dash: [0, 10000] };
    };
    let straight = animation! {
        canvas { size: (240, 120) }
        add line { from: (200 - sqrt(144 - 36), 50), to: (200, 56), arrow: true };
    };
    assert!(difference(&frame_at(&bent, 0.0), &frame_at(&straight, 0.0)) <= 2);
}

#[test]
fn a_morphing_arrow_is_the_arrow_between_the_two() {
    for (from, to, second) in
        [((0.0, 0.0), (-100.0, -60.0), Arrow::End), ((-100.0, -60.0), (0.0, 0.0), Arrow::Start)]
    {
        let story = animation! {
            canvas { size: (240, 120) }
            let a = line { pos: (120, 90), to: (100, -60), arrow: true };
            let b = line { pos: (120, 90), from, to, arrow: second };
            morph a into b over 1s ease Ease::Linear;
        };
        for t in [0.05, 0.25, 0.5, 0.75, 0.95] {
            let expected = arrow((0.0, 0.0), (100.0 - 200.0 * t, -60.0), Arrow::End, 1.0);
            assert!(difference(&frame_at(&story, t), &expected) <= SEAM, "{second:?} at {t}");
        }
    }
}

#[test]
fn heads_take_the_size_between_those_of_the_two() {
    let story = animation! {
        canvas { size: (240, 120) }
        let a = line { pos: (120, 90), from: (-60, 0), to: (60, 0), arrow: Arrow::Both };
        let b = path { pos: (120, 90), points: [(-20, 0), (20, 0)], arrow: Arrow::Both, scale: 3 };
        morph a into b over 1s ease Ease::Linear;
    };
    let expected = arrow((-30.0, 0.0), (30.0, 0.0), Arrow::Both, 2.0);
    assert!(difference(&frame_at(&story, 0.5), &expected) <= SEAM);
}

#[test]
fn a_head_that_the_other_lacks_shrinks_and_the_tail_stays() {
    let story = animation! {
        canvas { size: (240, 120) }
        let a = line { pos: (120, 90), to: (100, -60), arrow: true };
        let b = line { pos: (120, 90), from: (-100, -60), to: (0, 0) };
        morph a into b over 1s ease Ease::Linear;
    };
    let expected = animation! {
        canvas { size: (240, 120) }
        add line { pos: (120, 90), to: (0, -55.8) };
        add polygon { pos: (120, 90), points: [(0, -60), (2.7, -54), (-2.7, -54)] };
    };
    assert!(difference(&frame_at(&story, 0.5), &frame_at(&expected, 0.0)) <= 2);
}

#[test]
fn a_morph_that_takes_over_keeps_the_head() {
    let story = animation! {
        canvas { size: (240, 120) }
        let a = line { pos: (120, 90), to: (100, -60), arrow: true };
        let b = line { pos: (120, 90), to: (-100, -60), arrow: true };
        morph a into b over 1s ease Ease::Linear for 500ms;
        morph a into b over 1s ease Ease::Linear;
    };
    let expected = arrow((0.0, 0.0), (-50.0, -60.0), Arrow::End, 1.0);
    assert!(difference(&frame_at(&story, 1.0), &expected) <= SEAM);
}

#[test]
fn the_head_is_on_the_last_of_several_subpaths() {
    let story = animation! {
        canvas { size: (240, 120) }
        let a = path { svg: "M20 20 H100 M20 60 H100", arrow: true };
        let b = path { svg: "M120 40 H200 M120 80 H200", arrow: true };
        morph a into b over 1s ease Ease::Linear;
    };
    let expected = animation! {
        canvas { size: (240, 120) }
        add path { svg: "M70 30 H150 M70 70 H150", arrow: true };
    };
    assert!(difference(&frame_at(&story, 0.5), &frame_at(&expected, 0.0)) <= 2);
}

#[test]
fn a_dashed_arrow_has_one_head_and_its_dashes_all_the_way() {
    let bent = |lean: f64| [(0.0, 0.0), (lean, 0.0), (lean, -60.0)].map(Vec2::from).to_vec();
    // A solid line is one whose gaps have closed.
    for (dash, [on, off]) in [(vec![10.0, 8.0], [10.0, 8.0]), (vec![], [10.0, 0.0])] {
        let (first, second) = (bent(100.0), bent(40.0));
        let story = animation! {
            canvas { size: (240, 120) }
            let a = path { pos: (120, 90), points: first, arrow: true, dash: [6, 4] };
            let b = path { pos: (120, 90), points: second, arrow: true, dash };
            morph a into b over 1s ease Ease::Linear;
        };
        for t in [0.05, 0.5, 0.95] {
            let points = bent(100.0 - 60.0 * t);
            let expected = animation! {
                canvas { size: (240, 120) }
                add path { pos: (120, 90), points, arrow: true, dash: [lerp(6, on, t), lerp(4, off, t)] };
            };
            assert!(difference(&frame_at(&story, t), &frame_at(&expected, 0.0)) <= 2, "at {t}");
        }
    }
}

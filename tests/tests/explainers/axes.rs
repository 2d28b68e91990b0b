use anim_core::prelude::*;
use anim_core::testing::{TestRun, assert_frame};
use anim_core::{Frame, prop};
use tests::{assert_at, finished, frame_at};

use crate::{assert_fails, at_each_frame, edges};

/// The middle of each stretch of columns that has ink in these rows, and how dark it is at most. Gaps
/// that are narrower than those between words do not count.
fn blots(frame: &Frame, rows: std::ops::Range<u32>) -> Vec<(f64, u8)> {
    let darkness = |x| rows.clone().map(|y| 255 - frame.pixel(x, y).r).max().unwrap();
    let inked = Vec::from_iter((0..frame.width()).filter(|&x| darkness(x) > 0));
    let blot = |xs: &[u32]| {
        (
            f64::from(xs[0] + xs[xs.len() - 1] + 1) / 2.0,
            xs.iter().map(|&x| darkness(x)).max().unwrap(),
        )
    };
    inked.chunk_by(|a, b| b - a < 5).map(blot).collect()
}

fn ticks(frame: &Frame) -> Vec<(f64, u8)> {
    blots(frame, 237..238)
}

#[test]
fn values_and_points_convert_in_the_own_space_with_y_up() {
    let run = finished(&animation! {
        let ax = axes { x_range: (0, 10), y_range: (-1, 1), size: (500, 200), pos: canvas.center, scale: 3 };
        let cornered = axes { x_range: (10, 0), y_range: (1, 1000), y_log: true, size: (100, 90), anchor: Anchor::BottomLeft };
        let number_line = axes { x_range: (-2, 2), width: 400 };
        let points = [ax.to_pos(0, -1), ax.to_pos(7.5, 0.5), cornered.to_pos(10, 10), number_line.to_pos(1, 99)];
        let values = [ax.to_value((125, -50)), cornered.to_value((100, -60)), number_line.to_value((-200, 5))];
    });
    let found = [run.get::<Vec<Vec2>>("points"), run.get("values")].concat();
    let expected = [
        (-250.0, 100.0),
        (125.0, -50.0),
        (0.0, -30.0),
        (100.0, 0.0),
        (7.5, 0.5),
        (0.0, 100.0),
        (-2.0, 0.0),
    ];
    found.into_iter().zip(expected).for_each(|(found, expected)| assert_at(found, expected));
    assert_at(run.shape("number_line").property(prop::SIZE), (400, 0));
}

#[test]
fn ticks_are_at_round_values_and_labels_keep_apart() {
    for (from, to) in
        [(0.0, 10.0), (-0.37, 0.52), (123_400.0, 123_497.0), (5e-9, 9e-9), (3e11, -4e11)]
    {
        let story =
            animation! { add axes { x_range: (from, to), width: 500, pos: canvas.center }; };
        let frame = frame_at(&story, 0.0);
        let values =
            Vec::from_iter(ticks(&frame).iter().map(|(x, _)| remap(*x, 70.0, 570.0, from, to)));
        let step = ((values[values.len() - 1] - values[0]) / (values.len() - 1) as f64).abs();
        let decade = 10f64.powf((step * 1.01).log10().floor());
        let round = [1.0, 2.0, 5.0]
            .map(|it| it * decade)
            .into_iter()
            .find(|it| (it / step - 1.0).abs() < 0.01)
            .unwrap();
        assert!(
            values.iter().all(|value| (value / round - (value / round).round()).abs() < 0.02),
            "{values:?}"
        );
        assert!(values.len() >= 4 && blots(&frame, 246..270).len() >= values.len(), "{values:?}");
    }
}

#[test]
fn a_given_step_keeps_its_ticks_when_its_labels_have_no_room() {
    let story = animation! { add axes { x_range: (1000, 1050), x_step: 1, width: 500, pos: canvas.center, font_size: 16 }; };
    let frame = frame_at(&story, 0.0);
    assert_eq!((ticks(&frame).len(), blots(&frame, 246..270).len()), (51, 6));
}

#[test]
fn an_offset_moves_the_labels_and_leaves_the_ticks() {
    let story = animation! {
        let ax = axes { x_range: (0, 4), x_step: 1, width: 400, pos: canvas.center, font_size: 16, x_label_offset: (0, 50) };
        tween ax.x_label_offset.x to 12 over 1s;
    };
    let (before, after) = (frame_at(&story, 0.0), frame_at(&story, 1.0));
    let moved = Vec::from_iter(blots(&before, 296..320).iter().map(|&(x, ink)| (x + 12.0, ink)));
    assert_eq!((moved.len(), blots(&before, 246..296).len()), (5, 0));
    assert_eq!((blots(&after, 296..320), ticks(&after)), (moved, ticks(&before)));
}

#[test]
fn ticks_fade_as_a_range_tweens_and_none_is_faint_at_rest() {
    let story = animation! {
        let ax = axes { x_range: (0, 10), width: 500, pos: canvas.center, stroke_width: 4 };
        tween ax.x_range to (-30, 70) over 1s ease Ease::Linear;
    };
    let mut faint_frames = 0;
    at_each_frame(&story, |run| {
        let is_faint = ticks(&run.draw()).iter().any(|(_, darkness)| *darkness < 200);
        assert!(!is_faint || run.time() > 0.0 && run.time() < 1.0);
        faint_frames += usize::from(is_faint);
    });
    let still = animation! { add axes { x_range: (-30, 70), width: 500, pos: canvas.center, stroke_width: 4 }; };
    assert!(faint_frames > 20 && finished(&story).draw() == finished(&still).draw());
}

#[test]
fn labels_never_lie_on_each_other_while_they_fade() {
    let story = animation! {
        let ax = axes { x_range: (100, 110), y_range: (-1, 1), size: (400, 300), pos: canvas.center, fill: BLACK.with_alpha(0.5), stroke: rgba(255, 255, 255, 1) };
        tween ax { x_range: (-90000, 20000), y_range: (-0.01, 500) } over 1s;
        tween ax { x_range: (-1, 1), y_range: (-3, -1) } over 1s;
    };
    at_each_frame(&story, |run| {
        let darkest = run.draw().pixels().iter().map(|pixel| pixel & 255).min().unwrap();
        assert!(darkest >= 125, "{darkest} at {} s", run.time());
    });
}

#[test]
fn an_assigned_range_shows_at_once() {
    let assigned =
        animation! { let ax = axes { pos: canvas.center }; wait 100ms; ax.x_range = (0, 70); };
    let declared =
        animation! { add axes { pos: canvas.center, x_range: (0, 70), y_range: (-4, 4) }; };
    assert!(finished(&assigned).draw() == finished(&declared).draw());
}

#[test]
fn the_edges_take_in_all_the_ink() {
    let run = TestRun::new(&animation! {
        let ax = axes { x_range: (0, 10), y_range: (0, 5000), size: (400, 200), pos: canvas.center, x_title: "the time in seconds", y_title: "height" };
    });
    let ([left, top, right, bottom], frame) = (edges(&run.shape("ax")), run.draw());
    let inked = (0..640)
        .flat_map(|x| (0..480).map(move |y| (x, y)))
        .filter(|&(x, y)| frame.pixel(x, y) != WHITE);
    assert!(
        inked.clone().all(|(x, y)| (left - 1.0..right).contains(&x.into())
            && (top - 1.0..bottom).contains(&y.into()))
    );
    assert!(inked.map(|(x, _)| x).min() < Some(left as u32 + 3) && left < 100.0);
}

#[test]
fn odd_sizes_and_ranges_draw_without_a_fault() {
    for (from, to, side) in [
        (0.0, 1e-320, 300.0),
        (-1e307, 1e307, 300.0),
        (1e15, 1e15 + 1.0, 300.0),
        (0.0, 1.0, 0.0),
        (0.0, 1.0, -9.0),
        (0.0, 1.0, 1e12),
    ] {
        for step in [0.0, 1e-300, 1e300] {
            let run = finished(&animation! {
                let ax = axes { x_range: (from, to), y_range: (1e-300, 1e300), y_log: true, x_step: step, size: (side, side), pos: canvas.center, grid_lines: true };
                for outline in [ax.plot(exp), ax.area(exp, 0, 1), ax.grid()] { add path { parent: ax, outline: outline }; }
                tween ax.x_range to (to, from) over 50ms;
            });
            assert_eq!(run.draw().width(), 640);
        }
    }
}

#[test]
fn slips_in_axes_name_their_cause() {
    assert_fails(
        &animation! { add axes { x_range: (3, 3) }; },
        "`x_range` is (3, 3), but it needs two different ends",
    );
    assert_fails(
        &animation! { add axes { y_range: (0, 9), y_log: true }; },
        "with `y_log`, `y_range` must be above 0",
    );
    assert_fails(
        &animation! { let ax = axes {}; ax.x_log = true; },
        "with `x_log`, `x_range` must be above 0",
    );
    assert_fails(
        &animation! { add axes { x_range: (0, 1), y_title: "height" }; },
        "give them a `y_range`",
    );
    assert_fails(&animation! { add axes { x_step: -1 }; }, "cannot be below 0");
    assert_fails(&animation! { add axes { x_title: r"$\frac{$" }; }, r"\frac{");
    assert_fails(
        &animation! { let ax = axes { x_range: (1, 9), x_log: true }; let p = ax.to_pos(-1, 0); },
        "only values above 0",
    );
}

#[test]
fn axes_look_right() {
    let run = TestRun::new(&animation! {
        canvas { size: (960, 700) }
        let all = group { layout: Layout::Grid(2), gap: 24, pos: canvas.center, anchor: Anchor::Center };
        let waves = axes { parent: all, x_range: (-PI, TAU), y_range: (-2, 2), x_step: PI / 2, size: (420, 200), x_title: "$x$", y_title: r"$\tan x$", arrow: true };
        add path { parent: waves, outline: waves.plot(tan), stroke: CRIMSON };
        let growth = axes { parent: all, x_range: (1, 50), y_range: (0.1, 1e7), x_log: true, y_log: true, size: (340, 200), grid_lines: true, x_title: "size of the input", y_title: "steps that it takes" };
        add path { parent: growth, outline: growth.plot(|n| pow(2, n)), stroke: BLUE };
        let week = axes { parent: all, x_range: (0.4, 5.6), y_range: (0, 8), x_labels: ["Mon", "Tue", "Wed", "Thu", "Fri"], size: (360, 200) };
        add path { parent: week, outline: week.bars(|day| 7 - day, 0.5, 5.5, 5), fill: GOLD, stroke: BLACK, stroke_width: 1 };
        let loss = axes { parent: all, x_range: (-10, -2), y_range: (-60, -10), size: (340, 200), grid_lines: true };
        for level in [1, 4, 9] { add path { parent: loss, outline: loss.contour(|x, y| pow(x + 6, 2) + pow((y + 35) / 9, 2), level), stroke: TEAL }; }
        add axes { parent: all, x_range: (-3, 3), width: 380, arrow: Arrow::Both };
        add axes { parent: all, x_range: (0, 4), width: 340, x_labels: [(1, "one"), (sqrt(2), r"$\sqrt2$"), (PI, "π")] };
    });
    assert_frame!(run, "explainers/axes");
}

#[test]
fn labels_of_a_step_that_is_a_part_of_pi_land_on_pi_when_they_are_thinned() {
    let story = animation! { add axes { x_range: (0, 8 * PI), x_step: PI / 3, width: 320, pos: canvas.center }; };
    let labels = blots(&frame_at(&story, 0.0), 246..270);
    assert_eq!(labels.len(), 9);
    assert!(
        labels.iter().zip(0..).all(|((x, _), at)| (x - 160.0 - 40.0 * f64::from(at)).abs() < 2.0)
    );
}

#[test]
fn a_log_range_is_tweened_by_ratios() {
    let story = animation! {
        let ax = axes { x_range: (1, 10), x_log: true };
        tween ax.x_range to (1, 1e5) over 2s ease Ease::Linear;
    };
    assert_at(TestRun::new(&story).run_to(1.0).shape("ax").property(prop::X_RANGE), (1, 1000));
}

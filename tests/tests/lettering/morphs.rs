use anim_core::prelude::*;
use anim_core::testing::TestRun;
use anim_core::{Frame, prop};

use crate::{assert_fails, box_of, difference, frame_at};

const RED: Color = hex("#ff0000");

fn is_red(color: Color) -> bool {
    color.r > 200 && color.g < 100
}

fn red_box(frame: &Frame) -> [f64; 4] {
    box_of(frame, is_red).expect("something is red").map(f64::from)
}

/// What is red at the two ends is half way between them, and whole, in the middle of the morph.
#[track_caller]
fn assert_glides(story: &Animation) {
    let frames = [0.0, 0.5, 1.0].map(|seconds| frame_at(story, seconds));
    let [from, middle, into] = frames.each_ref().map(red_box);
    assert!((0..4).any(|side| (from[side] - into[side]).abs() > 15.0), "it has nowhere to go");
    let is_between =
        (0..4).all(|side| (middle[side] - (from[side] + into[side]) / 2.0).abs() <= 1.5);
    assert!(is_between, "{middle:?} is not between {from:?} and {into:?}");
    let redness = |frame: &Frame| {
        frame.to_rgba().chunks(4).map(|it| f64::from(it[0].saturating_sub(it[1]))).sum::<f64>()
    };
    let [from, middle, into] = frames.each_ref().map(redness);
    assert!((0.8..1.1).contains(&(2.0 * middle / (from + into))), "{from}, {middle}, {into}");
}

#[test]
fn what_two_texts_share_glides_and_the_rest_fades() {
    let story = animation! {
        let a = text { text: "x = 1", font_size: 96, pos: canvas.center };
        let b = text { text: "x = 1 + y", font_size: 96, pos: canvas.center };
        let shift = (a.width - b.width) / 2;
        morph a into b by parts over 1s ease Ease::Linear;
    };
    let shift = TestRun::new(&story).number("shift");
    let expected = |t: f64, opacity: f64| {
        animation! {
            let b = text { text: "x = 1 + y", font_size: 96, pos: canvas.center - (shift * (1 - t), 0) };
            b.part("+ y").opacity = opacity;
        }
    };
    for (t, opacity) in [(0.25, 0.0), (0.75, 1.0 - 0.25 / 0.55)] {
        assert!(
            difference(&frame_at(&story, t), &frame_at(&expected(t, opacity), 0.0)) < 16,
            "at {t}"
        );
    }
}

fn marked(
    kind: &'static str,
    from: &'static str,
    into: &'static str,
    kept: &'static str,
) -> Animation {
    animation! {
        let ends = vec![group {}; 0];
        for source in [from, into] {
            let end = if kind == "math" { math { tex: source } } else if kind == "code" { code { text: source, fill: BLACK } } else { text { text: source } };
            (end.pos, end.font_size) = (canvas.center, if kind == "code" { 30 } else { 60 });
            end.parts(kept).last().unwrap().fill = RED;
            end.parts(kept).last().unwrap().z = 1;
            ends.push(end);
        }
        if kind == "text" {
            morph ends[0] into ends[1] by parts over 1s ease Ease::Linear;
        } else {
            morph ends[0] into ends[1] over 1s ease Ease::Linear;
        }
    }
}

#[test]
fn a_term_glides_whole_across_an_equals_sign() {
    assert_glides(&marked("math", r"a + 4bc = 0", r"a = \frac{0 - 4bc}{c}", "4bc"));
    assert_glides(&marked("math", r"2x + x^2", r"x^2 = \frac{y}{z} - 2x", "x^2"));
    assert_glides(&marked("math", r"2 + y = \frac{b^2}{4}", r"y = b^2 - z", "b^2"));
    assert_glides(&marked("text", "one two three\n ", "three\none two", "three"));
}

#[test]
fn a_word_keeps_its_letters_when_it_gains_one() {
    assert_glides(&marked("text", "the cat", "all of the cats", "cat"));
}

#[test]
fn a_fraction_bar_stretches() {
    assert_glides(&marked("math", r"\frac{a}{b}", r"\frac{a + c + d}{b}", r"\frac"));
}

#[test]
fn code_follows_a_diff_of_lines_and_then_of_tokens() {
    // The nearest `x` to the marked one is in the line that is new.
    assert_glides(&marked("code", "a(x)\nb(x)", "a(x)\nc(x, 1)\nd = 2\nif y:\n    b(x)", "x"));
    assert_glides(&marked("code", "total = 0\nuse(total)", "total = 0\nlog(time, total)", "total"));
    assert_glides(&marked(
        "code",
        "f(1, 2)\ng(3)\nh(4)",
        "g(3)\nh(4)\n          f(1, 2)",
        "f(1, 2)",
    ));
}

#[test]
fn a_pair_can_be_forced() {
    let story = animation! {
        let a = math { tex: "x + x", font_size: 80, pos: (200, 200) };
        let b = math { tex: "x + x", font_size: 80, pos: (200, 350) };
        let (left, right) = (a.parts("x")[0], b.parts("x")[1]);
        (left.fill, right.fill) = (RED, RED);
        morph a into b pairing left with right over 1s ease Ease::Linear;
    };
    let [from, middle, into] = [0.0, 0.25, 1.0].map(|seconds| red_box(&frame_at(&story, seconds)));
    assert!((middle[0] - (0.75 * from[0] + 0.25 * into[0])).abs() < 1.5);

    let story = animation! {
        let (a, b) = (math { tex: "ab", font_size: 80, pos: (100, 200) }, math { tex: "c", font_size: 80, pos: (500, 200) });
        morph a into b by parts pairing a.part("ab") with b.part("c") over 1s;
    };
    let [left, _, right, _] = box_of(&frame_at(&story, 0.5), |it| it == BLACK).unwrap();
    assert!(left > 250 && right < 350);

    let story = animation! {
        let (a, b) = (text { text: "a" }, text { text: "b" });
        morph a into b pairing b.part("b") with a.part("a") over 1s;
    };
    assert_fails(&story, "`pairing` takes a part or a member of the first shape");
}

#[test]
fn groups_pair_their_members() {
    let story = |is_forced: bool| {
        animation! {
            let (a, b) = (group { y: 100 }, group { y: 300 });
            let red = circle { parent: a, x: 100, radius: 30, fill: RED };
            add circle { parent: a, x: 500, radius: 30, fill: BLUE };
            add text { parent: a, x: 300, text: "gone" };
            add circle { parent: b, pos: (100, 100), radius: 30, fill: BLUE };
            let other = if is_forced { rect { parent: b, x: 300, size: (60, 60), fill: RED } } else { circle { parent: b, x: 300, radius: 30, fill: RED } };
            if is_forced {
                add circle { parent: b, x: 600, radius: 30 };
                morph a into b pairing red with other over 1s ease Ease::Linear;
            } else {
                morph a into b by parts over 1s ease Ease::Linear;
            }
        }
    };
    assert_glides(&story(false));
    assert_eq!(frame_at(&story(false), 0.5).pixel(300, 250), BLUE);
    assert_eq!(frame_at(&story(true), 0.5).pixel(200, 200), RED);
}

#[test]
fn a_morph_by_parts_starts_and_ends_with_no_jump() {
    let story = |kind: f64| {
        animation! {
            let frame = group { pos: canvas.center, rotation: 0.1, fill: BLUE };
            let ramp = Gradient::linear((-100, 0), (100, 0), [RED, GREEN]);
            let (a, b) = if kind == 0 {
                (text { parent: frame, text: "one two", font_size: 50 }, text { text: "two 3", pos: (100, 100), font_weight: 800, fill: ramp, stroke: RED, stroke_width: 1 })
            } else if kind == 1 {
                (math { parent: frame, tex: r"\sqrt{x} \color{red} + 1", scale: 2 }, math { tex: r"\left(\sqrt{\frac{x}{2}}\right)", pos: (90, 99), opacity: 0.5 })
            } else {
                (code { parent: frame, text: "let a;\nb();", language: "rust", line_numbers: true, focus: (1, 1) }, code { parent: frame, text: "b();", line_numbers: true })
            };
            a.letters()[1].y -= 20;
            add line { parent: a, from: (-20, 30), to: (20, 30) };
            morph a into b by parts over 1s;
        }
    };
    for kind in [0.0, 1.0, 2.0] {
        let mut run = TestRun::new(&story(kind));
        let frames = [0, 1, 59, 60].map(|frame| run.run_to_frame(frame).draw());
        let jumps = [difference(&frames[0], &frames[1]), difference(&frames[2], &frames[3])];
        assert!(jumps.iter().all(|&jump| jump < 40), "kind {kind} jumps by {jumps:?}");
        assert!(!run.shape("a").on_canvas() && run.shape("b").property(prop::VISIBLE));
    }
}

#[test]
fn one_that_is_cut_off_goes_on_from_where_it_is() {
    let story = animation! {
        let (a, b) = (math { tex: "x = 1", pos: (100, 200), fill: RED }, math { tex: "x = 1", pos: (300, 200), fill: RED });
        morph a into b over 1s ease Ease::Linear for 500ms;
        remove b;
        let c = math { tex: "x = 1", pos: (500, 200), fill: RED };
        morph a into c over 1s ease Ease::Linear;
    };
    let still = animation! { add math { tex: "x = 1", pos: (350, 200), fill: RED }; };
    assert!(difference(&frame_at(&story, 1.0), &frame_at(&still, 0.0)) < 16);
}

#[test]
fn by_outline_blends_formulas_as_it_does_texts() {
    let story = animation! {
        let (a, b) = (math { tex: "o", font_size: 200, pos: (100, 200) }, math { tex: "c", font_size: 200, pos: (500, 200) });
        morph a into b by outline over 1s;
    };
    let [left, _, right, _] = box_of(&frame_at(&story, 0.5), |it| it == BLACK).unwrap();
    assert!(left > 240 && right < 360);
}

#[test]
fn a_clip_or_a_mask_holds_through_a_morph_by_parts() {
    // The strip is the first, second, … shape of the run, as those that the morph makes up are of theirs.
    for (before, is_mask) in (0..4).flat_map(|before| [(before, false), (before, true)]) {
        let story = |is_cut: bool| {
            animation! {
                repeat before { add group {}; }
                let strip = rect { size: (640, 20), pos: (320, 240), visible: false };
                let a = math { tex: "a+b", font_size: 80, pos: (320, 240), fill: RED };
                let b = math { tex: "b+a+c", font_size: 80, pos: (320, 240), fill: RED };
                for end in [a, b] {
                    if is_cut && is_mask { end.mask = strip; } else if is_cut { end.clip = strip; }
                }
                morph a into b over 1s;
            }
        };
        let [cut, whole] = [true, false].map(|is_cut| frame_at(&story(is_cut), 0.3));
        for (x, y) in (0..640).flat_map(|x| (190..290).map(move |y| (x, y))) {
            let wanted = if (230..250).contains(&y) { whole.pixel(x, y) } else { WHITE };
            assert!(cut.pixel(x, y).g.abs_diff(wanted.g) <= 2, "{before}, {is_mask}: {x}, {y}");
        }
    }
}

use anim_core::prelude::*;
use anim_core::prop;
use anim_core::testing::TestRun;
use tests::{assert_at, assert_close};

use crate::{BLOCKS, box_of, frame_at, inked_area, warnings};

#[test]
fn a_weight_tweens_smoothly_on_a_variable_font() {
    let story = animation! {
        let stem = text { text: "l", font_size: 400, font_weight: 100, pos: canvas.center };
        tween stem.font_weight to 900 over 800ms ease Ease::Linear;
    };
    let mut run = TestRun::new(&story);
    let inks: Vec<f64> =
        (0..=16).map(|step| inked_area(&run.run_to(f64::from(step) * 0.05).draw())).collect();
    let most = (inks[16] - inks[0]) / 12.0;
    assert!(inks.windows(2).all(|it| it[1] > it[0] && it[1] - it[0] < most), "{inks:?}");
}

#[test]
fn a_weight_that_the_font_lacks_gets_a_warning() {
    let story = animation! {
        add text { text: "0", font_weight: 700, font: BLOCKS };
        add text { text: "0", font_weight: 700, font: Font::mono() };
    };
    let [only] = &warnings(&story)[..] else { panic!() };
    assert!(only.starts_with("`font_weight` does nothing on a text; its font has one weight"));
}

#[test]
fn italics_lean_about_the_baseline() {
    // Inter's slant is 10°, and a font with no italic gets 11°.
    for (font, words, degrees) in
        [(Font::default(), "l", 10.0_f64), (Font::from_bytes(BLOCKS), "1", 11.0)]
    {
        let story = animation! {
            add text { text: words, font: font, italic: true, font_size: 400, pos: (100, 400), anchor: Anchor::BaselineLeft };
        };
        let frame = frame_at(&story, 0.0);
        let left = |y| (0..640).position(|x| frame.pixel(x, y).r < 128).unwrap() as f64;
        assert!((left(150) - left(390) - 240.0 * degrees.to_radians().tan()).abs() < 3.0);
    }
}

#[test]
fn lines_and_letters_are_as_far_apart_as_is_said() {
    let story = animation! {
        let block = text { text: "010\n0", font: BLOCKS, font_size: 100, line_height: 1.5, letter_spacing: 8, anchor: Anchor::TopLeft };
        let (plain, apart) = (text { text: "fi", font: BLOCKS }, text { text: "fi", font: BLOCKS, letter_spacing: 1 });
    };
    let run = TestRun::new(&story);
    assert_at(run.shape("block").property(prop::SIZE), (150 + 2 * 8, 300));
    assert_close(run.shape("plain").property(prop::LINE_HEIGHT), 1.0);
    assert_close(run.shape("plain").property(prop::WIDTH), 0.5 * 24.0);
    assert_close(run.shape("apart").property(prop::WIDTH), 0.6 * 24.0 + 1.0);
    // Half of the extra room is above a line.
    assert_eq!(box_of(&run.draw(), |it| it == BLACK).unwrap()[3], 150 + 25 + 80);
}

#[test]
fn a_baseline_anchor_stands_letters_of_any_size_on_one_line() {
    for (anchor, left) in
        [(Anchor::BaselineLeft, 300), (Anchor::Baseline, 270), (Anchor::BaselineRight, 240)]
    {
        let story = animation! { add text { text: "0", font: BLOCKS, font_size: 100, pos: (300, 200), anchor: anchor }; };
        assert_eq!(
            box_of(&frame_at(&story, 0.0), |it| it == BLACK),
            Some([left, 130, left + 60, 200])
        );
    }
    let story = animation! {
        add math { tex: r"\mathrm{E}_{\phantom{y}}", font_size: 100, pos: (50, 200), anchor: Anchor::Baseline };
        add code { text: "E\n ", font_size: 70, pos: (150, 200), anchor: Anchor::Baseline };
        let stand = rect { pos: (300, 200), anchor: Anchor::Baseline, visible: false };
    };
    let run = TestRun::new(&story);
    assert_eq!(box_of(&run.draw(), |it| it.r < 128).unwrap()[3], 200);
    assert_close(run.shape("stand").property(prop::BOTTOM), 200.0);
}

#[test]
fn a_tabular_counter_keeps_its_width() {
    let widths = |font: Font, tabular: bool| {
        let story = animation! {
            let counter = text { font: font, tabular: tabular, font_size: 100 };
            let widths = vec![0.0; 0];
            for number in ["T1.11%", "T0.00%", "T7.41%", "T1.07%"] {
                counter.text = number;
                widths.push(counter.width);
            }
        };
        let widths: Vec<f64> = TestRun::new(&story).get("widths");
        widths.iter().map(|width| (width - widths[0]).abs()).fold(0.0, f64::max)
    };
    // The second has no digits of one width of its own.
    for font in [Font::default(), Font::from_bytes(BLOCKS)] {
        assert!(widths(font.clone(), false) > 20.0);
        assert_close(widths(font, true), 0.0);
    }
}

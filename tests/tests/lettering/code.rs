use anim_core::prelude::*;
use anim_core::testing::TestRun;
use anim_core::{Frame, prop};
use tests::{assert_at, assert_close};

use crate::{assert_fails, difference, frame_at, inked_area, parts, warnings};

const PYTHON: &str = "def area(r):  # a disc\n    return 3 * r + len(\"é\")";

/// The colour that most pixels of a part have, of those that are not the background's.
fn color_of(run: &TestRun, frame: &Frame, name: &str) -> Color {
    let (middle, reach) =
        (run.shape(name).property(prop::WORLD_POS), run.shape(name).property(prop::SIZE) / 2.0);
    let span = |middle: f64, reach: f64| (middle - reach) as u32..(middle + reach) as u32;
    let pixels = span(middle.y, reach.y)
        .flat_map(|y| span(middle.x, reach.x).map(move |x| frame.pixel(x, y)));
    let inked: Vec<Color> = pixels.filter(|&it| it != run.scene().background()).collect();
    *inked.iter().max_by_key(|&color| inked.iter().filter(|it| *it == color).count()).unwrap()
}

/// By WCAG 2.
fn contrast(one: Color, other: Color) -> f64 {
    let linear = |it: u8| {
        Some(f64::from(it) / 255.0)
            .map(|it| if it <= 0.04045 { it / 12.92 } else { ((it + 0.055) / 1.055).powf(2.4) })
            .unwrap()
    };
    let [a, b] = [one, other]
        .map(|it| 0.2126 * linear(it.r) + 0.7152 * linear(it.g) + 0.0722 * linear(it.b) + 0.05);
    a.max(b) / a.min(b)
}

#[test]
fn each_sort_of_token_has_a_color_that_can_be_read_on_the_background() {
    for background in [WHITE, hex("#202020")] {
        let story = animation! {
            canvas { size: (800, 200) }
            let listing = code { text: PYTHON, language: "python", font_size: 44, pos: canvas.center };
            let (keyword, other, name, plain) = (listing.part("def"), listing.part("return"), listing.part("area"), listing.part("+"));
            let (comment, number, string) = (listing.part("disc"), listing.part("3"), listing.part("é"));
            canvas.background = background;
        };
        let run = TestRun::new(&story);
        let frame = run.draw();
        let colors = ["keyword", "name", "plain", "comment", "number", "string"]
            .map(|it| color_of(&run, &frame, it));
        for (index, &color) in colors.iter().enumerate() {
            assert!(
                contrast(color, background) >= 4.5 && !colors[..index].contains(&color),
                "{colors:?}"
            );
        }
        assert_eq!(color_of(&run, &frame, "other"), colors[0]);
    }
}

#[test]
fn tabs_go_to_their_stops_and_any_line_ending_is_one() {
    let shown = |source: &'static str| {
        frame_at(
            &animation! { add code { text: source, language: "py", line_numbers: true, pos: canvas.center }; },
            0.0,
        )
    };
    let clean = shown("if a:   # b\n    c   = 1\n\nd");
    for source in [
        "if a:\t# b\n\tc\t= 1\n\nd",
        "\u{feff}if a:   # b\r\n    c   = 1\r\n\r\nd\r\n",
        "if a:   # b\r    c   = 1\r\rd",
        "if a:   # b   \n    c   = 1\t\t\n                \nd \n  \n",
        "\n        if a:   # b\n            c   = 1\n\n        d\n    ",
    ] {
        assert_eq!(difference(&shown(source), &clean), 0, "{source:?}");
    }
}

#[test]
fn line_numbers_stand_in_a_margin_that_no_part_takes() {
    let story = animation! {
        let listing = code { text: "a\n\n".repeat(5) + "bcd", font_size: 10, line_numbers: true, line_height: 2 };
        let lines = listing.lines();
        let last = lines[10];
    };
    let run = TestRun::new(&story);
    assert_eq!(parts(&run)[8..], ["a", "", "bcd"]);
    // Two digits, a gap of two, and three letters, of 0.6 em each.
    assert_at(run.shape("listing").property(prop::SIZE), (42, 220));
    assert_close(run.shape("last").property(prop::LEFT), 3.0);
}

#[test]
fn the_languages_that_are_taught_most_are_known_and_a_slip_gets_the_near_names() {
    for language in "C c++ csharp go haskell HTML java javascript json julia kotlin rust shell sql swift toml typescript".split(' ') {
        let _ = TestRun::new(&animation! { add code { language: language }; });
    }
    assert_fails(
        &animation! { add code { language: "pyton" }; },
        "no language called \"pyton\"; the nearest are \"python\"",
    );
    assert_fails(
        &animation! { add code { language: "rust", text: "x".repeat(3000) }; },
        "2048 in a line",
    );
}

#[test]
fn focus_dims_the_other_lines_and_tweens() {
    let story = animation! {
        canvas { size: (100, 200) }
        let listing = code { text: "#\n#\n#\n#", font_size: 40, line_height: 1.25, anchor: Anchor::TopLeft, fill: BLACK };
        let _taken = listing.lines()[3];
        tween listing.focus to (2, 2) over 1s ease Ease::Linear;
    };
    let whole = inked_area(&frame_at(&story, 0.0)) / 4.0;
    for (seconds, shares) in
        [(0.0, [1.0; 4]), (0.5, [0.625, 1.0, 1.0, 0.25]), (1.0, [0.25, 1.0, 0.25, 0.25])]
    {
        let frame = frame_at(&story, seconds);
        for (rows, share) in frame.pixels().chunks(100 * 50).zip(shares) {
            let found =
                rows.iter().map(|pixel| 1.0 - f64::from(pixel & 255) / 255.0).sum::<f64>() / whole;
            assert!((found - share).abs() < 0.02, "at {seconds} s {found} should be {share}");
        }
    }
}

#[test]
fn a_fill_takes_over_from_the_highlighting_with_no_jump_and_can_give_it_back() {
    let story = animation! {
        let listing = code { text: PYTHON, language: "python", pos: canvas.center };
        let line = listing.lines()[1];
        tween line.fill to hex("#ff0000") over 1s;
        let _inner = line.part("return");
        wait 1s;
        tween line.recolor to 0 over 1s;
    };
    let first = frame_at(&story, 0.0);
    assert!(
        difference(&first, &frame_at(&story, 0.05)) < 4
            && difference(&first, &frame_at(&story, 3.0)) < 3
    );
    let red = frame_at(&story, 1.5);
    assert!((241..480).all(|y| (0..640).all(|x| red.pixel(x, y).r == 255)));
}

#[test]
fn a_focus_on_no_line_gets_a_warning() {
    let cases = [((0, 0), 1), ((4, 9), 1), ((3, 2), 1), ((0, 1), 0), ((3, 9), 0), ((2, 2), 0)];
    for ((first, last), count) in cases {
        let story = animation! {
            let listing = code { text: "a\nb\nc", language: "jsx", focus: (first, last) };
            tween listing.focus to (1, 3) over 0s;
            tween listing.focus to (3, 3) over 1s;
        };
        assert_eq!(warnings(&story).len(), count, "{first}, {last}");
    }
}

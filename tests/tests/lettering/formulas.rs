use anim_core::prelude::*;
use anim_core::prop;
use anim_core::testing::TestRun;
use image::{Rgb, RgbImage};

use crate::{assert_fails, box_of, frame_at, inked_area, parts, warnings};

fn shown(tex: &'static str) -> Animation {
    animation! {
        canvas { size: (640, 200) }
        let formula = math { tex: tex, font_size: 40, pos: (10, 100), anchor: Anchor::BaselineLeft };
    }
}

/// The share of one picture's ink that the other has nothing like within a pixel.
fn unmatched(one: &RgbImage, other: &RgbImage) -> f64 {
    let inked: Vec<_> =
        one.enumerate_pixels().filter(|(.., it)| it.0.iter().any(|&it| it < 100)).collect();
    let is_alone = |&&(x, y, own): &&(u32, u32, &Rgb<u8>)| {
        let near = (0..9).filter_map(|at| other.get_pixel_checked(x + at % 3 - 1, y + at / 3 - 1));
        !near.into_iter().any(|it| (0..3).all(|channel| it[channel].abs_diff(own[channel]) < 110))
    };
    inked.iter().filter(is_alone).count() as f64 / inked.len() as f64
}

#[test]
fn each_sort_of_formula_looks_as_in_katex() {
    let mut report = String::new();
    for line in include_str!("fixtures/formulas.txt").lines() {
        let (name, tex) = line.split_once(' ').unwrap();
        let frame = frame_at(&shown(tex), 0.0);
        let ours = RgbImage::from_fn(640, 200, |x, y| {
            let Color { r, g, b, .. } = frame.pixel(x, y);
            Rgb([r, g, b])
        });
        let theirs =
            image::open(format!("tests/lettering/fixtures/katex/{name}.png")).unwrap().into_rgb8();
        let share = unmatched(&ours, &theirs).max(unmatched(&theirs, &ours));
        if share.is_nan() || share > 0.03 {
            report += &format!("{name}: {share:.3} of the ink is elsewhere\n");
        }
        assert_eq!(warnings(&shown(tex)), [""; 0]);
    }
    assert_eq!(report, "");
}

#[test]
fn a_formula_is_written_on_from_the_left() {
    let story = animation! {
        let formula = math { tex: r"a + b + c + d + e + f", font_size: 60, pos: canvas.center, draw: 0 };
        tween formula.draw to 1 over 1s ease Ease::Linear;
    };
    let right =
        |seconds| box_of(&frame_at(&story, seconds), |it| it != WHITE).map_or(0, |it| it[2]);
    let rights = [0.0, 0.25, 0.5, 0.75, 1.0].map(right);
    assert!(rights[0] == 0 && rights.is_sorted_by(|a, b| a < b), "{rights:?}");
}

#[test]
fn a_bound_formula_follows_its_number_and_keeps_its_parts() {
    let story = animation! {
        let formula = math { pos: canvas.center, font_size: 60 };
        bind formula.tex = format!(r"{:.0} \cdot x", 1 + time * 999);
        formula.part("x").fill = hex("#ff0000");
        wait 1s;
    };
    let still = animation! { add math { tex: r"1000 \cdot \textcolor{red}{x}", pos: canvas.center, font_size: 60 }; };
    assert!(crate::difference(&frame_at(&story, 1.0), &frame_at(&still, 0.0)) < 3);
}

#[test]
fn bad_tex_is_an_error_with_its_place() {
    for (tex, place) in [
        (r"x + \frak{a} + \fract{1}{2}", "character 16"),
        (r"é^2^3", "character 4"),
        (r"\frac{1}{2", "character 11"),
        (r"a } b", "character 3"),
        (r"$x$", "character 1"),
        (r"a + \color{reed} b", "character 12: there is no colour called 'reed'"),
        ("\\left( a \right)", r"the start of `\right` as an escape"),
        (r"a \begin{matrx} 1 \end{matrx}", "character 3"),
        ("a \\\\\n  b + \\oops", "line 2, character 7"),
    ] {
        assert_fails(&shown(tex), place);
    }
    assert_fails(&shown(r"1 + \oops{2}"), "\n    1 + \\oops{2}\n        ^");
    let line = line!() + 3;
    let story = animation! {
        let formula = math { tex: "x" };
        bind formula.tex = if time < 0.5 { "x" } else { "x^" };
        wait 1s;
    };
    assert_eq!(tests::failure(&story).location().unwrap().line(), line);
}

#[test]
fn a_formula_that_grows_without_bound_is_refused() {
    assert_fails(&shown(r"\def\a{\a\a}\a"), "bad TeX");
    assert_fails(&shown("{".repeat(5000).leak()), "bad TeX");
    assert_fails(&shown("x".repeat(20_000).leak()), "more than 16384 bytes");
}

#[test]
fn any_cut_of_a_formula_draws_or_is_bad_tex() {
    for line in include_str!("fixtures/formulas.txt").lines().chain([MEDLEY]) {
        for tex in line.char_indices().flat_map(|(at, _)| [&line[..at], &line[at..]]) {
            let error = shown(tex).start().err();
            assert!(
                error.as_ref().is_none_or(|it| it.message().starts_with("bad TeX")),
                "{tex}: {error:?}"
            );
        }
    }
}

const MEDLEY: &str = r"\def\R{\mathbb R}\R \ \left\langle é \middle| ∑ \right. \big( x' \dots \verb|a b| \cancel{y} % no";

fn letters(tex: &'static str) -> Vec<String> {
    parts(&TestRun::new(&animation! { let _letters = math { tex: tex }.letters(); }))
}

#[test]
fn each_glyph_belongs_to_the_token_that_made_it() {
    for (tex, tokens) in [
        (r"\frac{a}{\sqrt[3]{b}}", r"\frac a \sqrt 3 b"),
        (
            r"\sum_{k=1}^\infty \sin x \neq \dots + \lim_n y",
            r"\sum k = 1 \infty \sin x \neq \dots + \lim n y",
        ),
        (
            r"\left( \frac12 \middle| \big[ x \right)^2",
            r"\left( \frac 1 2 \middle| \big[ x \right) 2",
        ),
        (r"\begin{pmatrix} a \\ b \end{pmatrix}", r"\begin{pmatrix} a b \end{pmatrix}"),
        (r"\hat x \overline{y} \underbrace{z}_w f'", r"\hat x \overline y \underbrace z w f '"),
        (r"\text{if } \mathbf{ab} \operatorname{rk} \color{red} c", r"i f a b r k c"),
        (r"\def\R{\mathbb{R}} x \in \R \implies \boxed{\R}", r"x \in \R \implies \boxed \R"),
        (
            r"\overset{a}{=} \binom{n}{k} \colorbox{red}{c} {p \over q}",
            r"a = \binom n k \colorbox c p \over q",
        ),
    ] {
        assert_eq!(letters(tex).join(" "), tokens);
    }
}

#[test]
fn a_part_has_the_glyphs_that_a_color_around_its_source_would() {
    let is_red = |it: Color| it.r > 200 && it.g < 128;
    for (before, part, after) in [
        (r"x = \frac{-b \pm \sqrt{b^2 - 4ac}}{", "2a", "}"),
        (r"x = \frac{-b \pm ", r"\sqrt{b^2 - 4ac}", "}{2a}"),
        (r"\frac{1}{2} + \frac{", "a", "}{b}"),
        (r"\sum_{k=1}^{", "n", "} k"),
        (r"\int^{", r"\frac{a}{b}", r"}_{\frac{c}{d}} x"),
        (r"\begin{pmatrix} 1 & 2 \\ ", "a", r" & 4 \end{pmatrix}"),
        (r"1 + ", r"\left( \frac{x}{y} \right)", ""),
    ] {
        let story = animation! {
            canvas { size: (640, 200) }
            let formula = math { tex: format!("{before}{part}{after}"), font_size: 40, pos: (10, 100), anchor: Anchor::BaselineLeft };
            formula.part(part).fill = hex("#ff0000");
        };
        let colored = shown(format!(r"{before}\textcolor{{red}}{{{part}}}{after}").leak());
        let [ours, theirs] =
            [story, colored].map(|it| box_of(&frame_at(&it, 0.0), is_red).unwrap());
        assert!(
            (0..4).all(|side| ours[side].abs_diff(theirs[side]) <= 1),
            "{part}: {ours:?}, {theirs:?}"
        );
    }
}

#[test]
fn a_part_is_whole_tokens_whatever_the_spaces() {
    let story = animation! {
        let formula = math { tex: r"\frac{\alpha}{2 a} + \color{gray} a \\ = b" };
        let (count, spaced) = (formula.parts("a").len(), formula.part("2a").text);
        let lines: Vec<String> = formula.lines().iter().map(|line| line.text).collect();
    };
    let run = TestRun::new(&story);
    assert_eq!((run.number("count"), run.get::<String>("spaced")), (2.0, "2 a".into()));
    assert_eq!(run.get::<Vec<String>>("lines"), [r"\frac{\alpha}{2 a} + \color{gray} a", "= b"]);
    let story = animation! { let _ = math { tex: r"\frac{1}{2}" }.part("a"); };
    assert_fails(
        &story,
        "`a` is not in this math:\n    \\frac{1}{2}\nnote: a part of a formula is whole tokens",
    );
}

#[test]
fn a_formula_scales_with_its_font_size() {
    let story = animation! {
        let formula = math { tex: r"\sqrt{\frac{a}{b}}", font_size: 50, pos: canvas.center };
        tween formula.font_size to 150 over 1s;
    };
    let width =
        |seconds| TestRun::new(&story).run_to(seconds).shape("formula").property(prop::WIDTH);
    tests::assert_close(width(1.0), 3.0 * width(0.0));
    assert!(
        (inked_area(&frame_at(&story, 1.0)) / inked_area(&frame_at(&story, 0.0)) - 9.0).abs() < 0.2
    );
}

#[test]
fn good_tex_that_is_likely_a_slip_gets_a_warning() {
    for (tex, words) in [("\theta", r"`\theta`"), ("a \neq b", r"`\neq`"), ("50% of x", r"`\%`")] {
        let found = warnings(&shown(tex));
        assert!(found.len() == 1 && found[0].contains(words), "{tex:?}: {found:?}");
    }
    for tex in [r"50\% \theta", "a \\\\\nu + \n\txy % 2", "a +\r\nmc"] {
        assert_eq!(warnings(&shown(tex)), [""; 0], "{tex:?}");
    }
}

#[test]
fn a_tag_stands_an_em_from_its_formula() {
    let width = |tex| TestRun::new(&shown(tex)).shape("formula").property(prop::WIDTH);
    tests::assert_close(width(r"x \tag{1}"), width(r"x\text{(1)}") + 40.0);
}

#[test]
fn a_part_that_is_spelt_another_way_gets_a_hint() {
    assert_fails(&animation! { let _ = math { tex: "x^{2}" }.part("x^2"); }, "with its braces");
}

use anim_core::prelude::*;
use anim_core::testing::TestRun;
use anim_core::{Export, prop};
use tests::assert_close;
use tests::oracle::{Errors, compare};

use crate::{BLOCKS, assert_fails, box_of, difference, frame_at, inked_area, warnings};

/// An em is 100 pixels, and the baseline starts at (0, 100).
fn shown(words: &'static str, font: Font) -> Animation {
    animation! {
        canvas { size: (320, 140) }
        let label = text { text: words, font: font, font_size: 100, y: 100, anchor: Anchor::BaselineLeft, fill: hex("#00ff00") };
    }
}

fn width(words: &'static str, font: Font) -> f64 {
    TestRun::new(&shown(words, font)).shape("label").property(prop::WIDTH)
}

#[test]
fn each_letter_comes_from_the_first_font_that_has_it() {
    let blocks = Font::from_bytes(BLOCKS);
    assert_close(width("iW", Font::mono()), 120.0);
    assert_close(width("1W一", blocks.or(Font::mono())), 30.0 + 60.0 + 100.0);
    assert_close(width("1W一", Font::mono().or(blocks)), 60.0 + 60.0 + 100.0);
}

#[test]
fn the_canvas_gives_its_font_to_those_that_name_none() {
    let story = animation! {
        canvas { font: BLOCKS }
        let (plain, own) = (text { text: "1", font_size: 10 }, text { text: "1", font_size: 10, font: Font::mono() });
        let (listing, formula) = (code { text: "1一", font_size: 10 }, math { tex: r"\text{一}", font_size: 10 });
    };
    let run = TestRun::new(&story);
    for (name, width) in [("plain", 3.0), ("own", 6.0), ("listing", 16.0), ("formula", 10.0)] {
        assert_close(run.shape(name).property(prop::WIDTH), width);
    }
    assert_eq!(warnings(&story), [""; 0]);
    assert_fails(
        &animation! { canvas { font: "nowhere.ttf" } },
        "cannot load a font from \"nowhere.ttf\"",
    );
}

#[test]
fn web_fonts_draw_as_the_font_in_them_does() {
    let plain = frame_at(&shown("0fi😀", Font::from_bytes(BLOCKS)), 0.0);
    for ending in ["woff", "woff2"] {
        let path = format!("tests/lettering/fixtures/blocks.{ending}");
        assert_eq!(difference(&plain, &frame_at(&shown("0fi😀", Font::from_path(&path)), 0.0)), 0);
        let bytes = std::fs::read(path).unwrap();
        assert_fails(&shown("0", Font::from_bytes(bytes[..200].to_vec())), "a damaged WOFF file");
    }
}

#[test]
fn a_damaged_font_draws_or_is_refused() {
    let files = ["ttf", "woff", "woff2"]
        .map(|it| std::fs::read(format!("tests/lettering/fixtures/blocks.{it}")).unwrap());
    let (mut drawn, mut refused) = (0, 0);
    for file in files {
        for at in (0..file.len()).step_by(3) {
            let mut bytes = file.clone();
            bytes[at] ^= 0xa5;
            match shown("0fiא😀🌈🏳", Font::from_bytes(bytes)).start() {
                Ok(run) => drawn += Renderer::new().threads(1).draw(run.scene()).width() / 320,
                Err(error) if error.message().starts_with("cannot load a font") => refused += 1,
                Err(error) => panic!("with byte {at} changed: {error}"),
            }
        }
    }
    assert!(drawn > 100 && refused > 100, "{drawn} and {refused}");
}

#[test]
fn a_missing_glyph_gets_one_warning_with_the_character_and_the_way_out() {
    let story = animation! {
        let label = text {};
        bind label.text = format!("{time} 中文中");
        add math { tex: r"\text{😀}" };
        add text { text: "tab\t, line\r\n, accent e\u{301}, joiner\u{200d} and mark\u{feff}" };
        wait 1s;
    };
    let [text, formula] = &warnings(&story)[..] else { panic!("{:?}", warnings(&story)) };
    assert!(
        text.contains("'中' (U+4E2D), '文' (U+6587), so") && text.contains(".or(Font::family("),
        "{text}"
    );
    assert!(
        formula.contains("'😀' (U+1F600)") && formula.contains("Noto Color Emoji"),
        "{formula}"
    );
}

#[test]
fn emoji_have_their_layers_gradients_and_masks() {
    let story = shown("😀🌈🏳", Font::default().or(Font::from_bytes(BLOCKS)));
    let frame = frame_at(&story, 0.0);
    let colors = [25, 75, 225, 275].map(|x| frame.pixel(x, 60));
    assert_eq!(colors, [hex("#00ff00"), hex("#ff0000"), hex("#0000ff"), WHITE]);
    for x in [110, 150, 190] {
        let (found, share) = (frame.pixel(x, 60), (f64::from(x) - 99.5) / 100.0);
        assert!(
            (f64::from(found.b) - 255.0 * share).abs() < 2.0 && found.r.abs_diff(255 - found.b) < 2
        );
    }
    assert_eq!(box_of(&frame, |color| color != WHITE), Some([0, 30, 250, 100]));

    let folder = tempfile::tempdir().unwrap();
    let saved = Export::new(&story).save(folder.path().join("emoji.svg")).unwrap();
    let ours = image::RgbaImage::from_raw(320, 140, frame.to_rgba()).unwrap();
    assert!(
        compare(&ours, &std::fs::read_to_string(saved.path()).unwrap()).is_within(Errors::OF_EDGES)
    );
}

#[test]
#[ignore = "needs Noto Color Emoji"]
fn bitmap_emoji_sit_on_the_line_and_join_into_one() {
    let font = || Font::default().or(Font::family("Noto Color Emoji"));
    let frame = frame_at(&shown("🟥", font()), 0.0);
    let [left, top, right, bottom] = box_of(&frame, |it| it.r > 180 && it.g < 110).unwrap();
    assert!(
        left < 15 && right > 105 && top < 20 && (110..130).contains(&bottom),
        "{left} {top} {right} {bottom}"
    );
    for one in ["👩‍👩‍👧", "🇯🇵", "👍🏽", "❤️", "1️⃣"] {
        assert_close(width(one, font()), width("🟥", font()));
    }
    assert_close(width("1 2", font()), width("1 2", Font::default()));
}

#[test]
#[ignore = "needs DejaVu Sans"]
fn an_installed_family_is_found_by_name_with_its_weights() {
    let story = |weight: f64| {
        animation! {
            add text { text: "Bold", font: Font::family("dejavu sans"), font_weight: weight, font_size: 100, pos: canvas.center };
        }
    };
    let file = |name: &'static str| {
        animation! {
            add text { text: "Bold", font: format!("/usr/share/fonts/truetype/dejavu/{name}.ttf"), font_size: 100, pos: canvas.center };
        }
    };
    assert_eq!(
        inked_area(&frame_at(&story(400.0), 0.0)),
        inked_area(&frame_at(&file("DejaVuSans"), 0.0))
    );
    assert_eq!(
        inked_area(&frame_at(&story(800.0), 0.0)),
        inked_area(&frame_at(&file("DejaVuSans-Bold"), 0.0))
    );
    assert_fails(&shown("a", Font::family("Deja Vu Sans")), "the nearest are \"DejaVu Sans\"");
    // It has Hebrew, but was not named.
    assert_eq!(warnings(&shown("א", Font::default())).len(), 1);
}

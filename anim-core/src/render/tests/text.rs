use super::*;
use crate::scene::Prop;
use crate::{Align, Anchor, Font};

const INTER: &[u8] = include_bytes!("../../../fonts/Inter-Regular.otf");
/// Inter's ascent and descent over its em, from its `hhea` and `head` tables.
const LINE: f64 = (2728.0 + 680.0) / 2816.0;

fn written(words: &str) -> (Scene, NodeId) {
    let mut scene = stage(240, 120);
    let id = add!(scene, Text, Text: words, Pos: (120, 60), Fill: WHITE);
    (scene, id)
}

fn size_of(words: &str, wrap: f64) -> Vec2 {
    let (mut scene, id) = written(words);
    set!(scene, id, Wrap: wrap);
    scene[id].own_box().unwrap().size()
}

fn width(words: &str) -> f64 {
    size_of(words, 0.0).x
}

fn look(words: &str) -> Frame {
    draw(&written(words).0)
}

#[test]
fn its_box_is_the_widest_line_by_the_line_heights() {
    assert_eq!(size_of("", 0.0).x, 0.0);
    for (words, lines) in [("", 1.0), ("Hello", 1.0), ("a\nHello", 2.0), ("a\r\n\r\nHello", 3.0)] {
        assert_near(size_of(words, 0.0).y, 24.0 * LINE * lines, 1e-9);
    }
    assert_eq!(width("a\nHello\r\nb"), width("Hello"));
    let (mut scene, id) = written("Hello");
    set!(scene, id, FontSize: 60);
    assert_near(scene[id].own_box().unwrap().size().x, 2.5 * width("Hello"), 1e-9);
}

#[test]
fn pairs_are_kerned_and_accents_combine() {
    assert!(width("AV") < width("A") + width("V") - 1.0);
    assert_eq!(look("e\u{301}"), look("é"));
    assert_eq!(width("q\u{301}"), width("q"));
    assert!(ink_box(&look("q\u{301}")).min.y < ink_box(&look("q")).min.y - 3.0);
}

#[test]
fn only_a_missing_glyph_is_a_box() {
    let missing = look("漢");
    assert_eq!(missing, look("🦀"));
    assert!(area(&missing) > 40.0 && coverage(&missing, 120, 60) == 0.0);
    ["ß", "Ω", "ή", "Ж", "ї", "²", "→"].iter().for_each(|letter| assert_ne!(look(letter), missing));
}

#[test]
fn lines_break_at_spaces_then_dashes_then_anywhere() {
    assert_eq!(size_of("one two three", width("one two") + 9.0), size_of("one two\nthree", 0.0));
    assert_eq!(size_of("one two", width("one two")), size_of("one two", 0.0));
    assert_near(size_of("well-known", width("well-kno")).y, 48.0 * LINE, 1e-9);
    assert_near(size_of("well-known", width("well-kno")).x, width("known"), 1e-9);
    assert_eq!(size_of("HHHHH", width("HH") + 1.0), size_of("HH\nHH\nH", 0.0));
    assert_eq!(size_of("HH", 0.001), size_of("H\nH", 0.0));
}

#[test]
fn lines_line_up_as_asked() {
    let spare = width("HHHH") - width("H");
    let short_line_starts = [Align::Left, Align::Center, Align::Right].map(|align| {
        let (mut scene, id) = written("HHHH\nH");
        set!(scene, id, Align: align, Anchor: Anchor::Left, Pos: (10, 0));
        ink_box(&draw(&scene)).min.x
    });
    assert_near(short_line_starts[1] - short_line_starts[0], spare / 2.0, 1.0);
    assert_near(short_line_starts[2] - short_line_starts[0], spare, 1.0);
}

#[test]
fn it_moves_without_jitter() {
    let middle = |frame: &Frame| {
        places(frame).map(|(x, y)| f64::from(x) * coverage(frame, x, y)).sum::<f64>() / area(frame)
    };
    let (mut scene, id) = written("Steady");
    let start = middle(&draw(&scene));
    for tenths in 1..10 {
        set!(scene, id, X: 120.0 + f64::from(tenths) / 10.0);
        assert_near(middle(&draw(&scene)) - start, f64::from(tenths) / 10.0, 0.03);
    }
}

#[test]
fn draw_writes_it_from_the_first_glyph_on() {
    let (mut scene, id) = written("HHHHHHHHHH");
    let whole = draw(&scene);
    set!(scene, id, Draw: 0.5);
    let half = draw(&scene);
    assert_near(area(&half) / area(&whole), 0.5, 0.1);
    for (x, y) in places(&half).filter(|&(x, _)| !(95..145).contains(&x)) {
        assert_near(
            coverage(&half, x, y),
            if x < 120 { coverage(&whole, x, y) } else { 0.0 },
            0.005,
        );
    }
    set!(scene, id, Draw: 0.99999);
    assert!(difference(&draw(&scene), &whole) <= 1);
}

/// `unitsPerEm` is 18 bytes into the `head` table.
fn inter_with_twice_the_em() -> Vec<u8> {
    let mut font = INTER.to_vec();
    let record = font[12..].chunks(16).find(|record| record.starts_with(b"head")).unwrap();
    let head = u32::from_be_bytes(record[8..12].try_into().unwrap()) as usize;
    font[head + 18..][..2].copy_from_slice(&(2 * 2816_u16).to_be_bytes());
    font
}

#[test]
fn a_font_comes_from_a_file_or_bytes_and_a_bad_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [("good.otf", INTER), ("words.ttf", b"hello"), ("cut.otf", &INTER[..300])]
    {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let (mut scene, id) = written("Fonts");
    for font in [Font::from_path(folder.path().join("good.otf")), Font::from_bytes(INTER)] {
        set!(scene, id, Font: font);
        assert_eq!(draw(&scene), look("Fonts"));
    }
    set!(scene, id, Font: Font::from_bytes(inter_with_twice_the_em()));
    assert_near(scene[id].own_box().unwrap().size().x, width("Fonts") / 2.0, 1e-9);
    for name in ["missing.ttf", "words.ttf", "cut.otf"] {
        let error = scene.set(id, Prop::Font, Font::from_path(folder.path().join(name)).into());
        assert!(error.unwrap_err().message().contains(name));
    }
    assert_eq!(format!("{:?}", Font::from_bytes(vec![0; 9])), "Font(9 bytes)");
}

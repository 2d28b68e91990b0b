use std::fs;

use anim_core::prelude::*;
use anim_core::testing::TestRun;
use anim_core::{ErrorKind, prop};
use tests::oracle::{Errors, compare};
use tests::{assert_at, assert_close, failure, finished};

use crate::kit::{assert_exports_within, difference, frame_at, inked_area, to_image};

fn document(body: &str) -> Source {
    let start = r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="50">"#;
    Source::from_bytes(format!("{start}{body}</svg>").into_bytes())
}

fn shown(source: Source) -> Animation {
    animation! {
        canvas { size: (300, 200), background: TRANSPARENT }
        add svg { source: source, width: 300, anchor: Anchor::TopLeft };
    }
}

fn warnings(source: Source) -> Vec<String> {
    let run = finished(&animation! { repeat 2 { add svg { source: source }; } });
    run.warnings().iter().map(|warning| warning.message().to_owned()).collect()
}

const FACE: &str = r#"<g id="eyes" transform="translate(10)"><rect id="left" x="10" y="10" width="10" height="10" fill="red"/>
    <rect id="right" transform="scale(2)" x="25" y="5" width="5" height="5" fill="blue"/></g>
    <path id="mouth" d="M20 40 H70" fill="none" stroke="green" stroke-width="4"/>"#;

#[test]
fn the_files_of_three_editors_draw_as_resvg_draws_them_and_stay_vectors() {
    for editor in ["inkscape", "figma", "illustrator"] {
        let path = format!("tests/pictures/fixtures/svg/{editor}.svg");
        let (story, text) = (shown(Source::from_path(&path)), fs::read_to_string(&path).unwrap());
        let limit = Errors { mean: 1.0, worst: 80 };
        let errors = compare(&to_image(&frame_at(&story, 0.0)), &text);
        assert!(errors.is_within(limit), "{editor}: {errors:?}");
        assert_eq!(warnings(Source::from_path(&path)), [""; 0]);
        let exported = assert_exports_within(&story, limit);
        assert_eq!(exported.contains("<image"), text.contains("<image"));
    }
}

#[test]
fn a_part_is_a_shape_with_its_pos_in_its_middle() {
    let face = document(FACE);
    let mut run = TestRun::new(&animation! {
        let logo = svg { source: face, width: 200, pos: (300, 200) };
        let (left, right) = (logo.part("left"), logo.part("right"));
        let places = [left.world_pos, right.world_pos, logo.part("mouth").world_pos, logo.size];
        wait 1s;
        left.fill = BLACK;
        tween right { y: right.y + 10, scale: 2 } over 1s;
        tween logo.part("mouth").draw to 0.5 over 1s;
    });
    let places = [(250, 180), (330, 180), (290, 230), (200, 100)];
    run.get::<Vec<Vec2>>("places")
        .into_iter()
        .zip(places)
        .for_each(|(own, right)| assert_at(own, right));
    let colors = |run: &TestRun| {
        [(250, 180), (345, 215), (280, 230), (300, 230)].map(|(x, y)| run.draw().pixel(x, y))
    };
    assert_eq!(colors(&run), [RED, WHITE, GREEN, GREEN]);
    assert_eq!(colors(run.run_to_end()), [BLACK, BLUE, GREEN, WHITE]);
}

#[test]
fn a_groups_paint_restyles_its_parts_and_a_line_drawing_stays_unfilled() {
    let face = document(&format!(r#"{FACE}<rect x="80" width="20" height="20" fill="none"/>"#));
    let story = animation! {
        let logo = svg { source: face, anchor: Anchor::TopLeft };
        tween logo.fill to GOLD over 1s;
    };
    let colors = |at| {
        [(25, 15), (65, 15), (45, 40), (90, 10)].map(|(x, y)| frame_at(&story, at).pixel(x, y))
    };
    assert_eq!(colors(0.0)[0], RED);
    assert_eq!(colors(1.0), [GOLD, GOLD, GREEN, WHITE]);
}

#[test]
fn its_size_is_tweened_and_bound_and_its_parts_are_swept() {
    let face = document(FACE);
    let run = finished(&animation! {
        let logo = svg { source: face, anchor: Anchor::TopLeft };
        let wall = rect { size: (2, 900), x: 211 };
        let side = 100;
        bind logo.width = side;
        tween side to 500 over 1s ease Ease::Linear until logo.part("right") hits wall;
        let (when, bottom) = (time, logo.bottom);
    });
    assert!((run.number("when") - 0.5).abs() < 1e-3 && (run.number("bottom") - 150.0).abs() < 0.1);
}

#[test]
fn a_part_morphs_and_a_morphing_file_keeps_its_clips() {
    let half = document(
        r#"<clipPath id="c"><rect width="50" height="50"/></clipPath><rect id="bar" width="100" height="50" clip-path="url(#c)"/>"#,
    );
    let story = animation! {
        let (a, b) = (svg { source: half, pos: (100, 100) }, svg { source: half, pos: (100, 100) });
        morph a into b over 1s;
    };
    assert_eq!([70, 130].map(|x| frame_at(&story, 0.5).pixel(x, 100).g < 99), [true, false]);
    let face = document(FACE);
    let story = animation! {
        let logo = svg { source: face, anchor: Anchor::TopLeft, scale: 2 };
        let goal = rect { pos: (250, 230), size: (60, 60), fill: RED };
        morph logo.part("left") into goal over 1s;
    };
    let middle = frame_at(&story, 0.5);
    assert_eq!([129, 130, 169, 170].map(|x| middle.pixel(x, 130)), [WHITE, RED, RED, WHITE]);
}

#[test]
fn parts_go_and_come_with_the_file_and_are_freed() {
    let (face, plain) = (document(FACE), document(r#"<rect id="all" width="100" height="50"/>"#));
    let mut run = TestRun::new(&animation! {
        let logo = svg { source: face, anchor: Anchor::TopLeft };
        remove logo.part("left");
        repeat 600 { let other = svg { source: face }; remove other; wait 10ms; }
        add logo.part("left");
        wait 1s;
        logo.source = plain;
        let width = logo.part("all").right - logo.part("all").left;
    });
    assert_eq!([0.0, 6.5].map(|at| run.run_to(at).draw().pixel(25, 15)), [WHITE, RED]);
    assert_close(inked_area(&run.run_to_end().draw()), 5000.0);
    assert_eq!((run.scene().shape_count(), run.number("width")), (1, 100.0));
    assert_eq!(run.shape("logo").property(prop::SIZE), Vec2::new(100.0, 50.0));
}

#[test]
fn slips_with_parts_and_sources_are_named() {
    let face = document(FACE);
    let missing =
        failure(&animation! { let logo = svg { source: face }; let nose = logo.part("nose"); });
    assert!(
        missing.message().ends_with(r#"the id "nose"; it has "eyes", "left", "mouth", "right""#)
    );
    let plain = failure(&animation! { let dot = circle {}; let nose = dot.part("nose"); });
    assert_eq!(
        plain.message(),
        "a circle has no parts of this sort; a `text`, a `math` and a `code` have, and an `svg` has ids"
    );
    let bound = failure(&animation! { let logo = svg { source: face }; bind logo.source = face; });
    assert!(bound.message().contains("assign it instead"));
    for (bytes, cause) in [
        (&b"<svg xmlns='http://www.w3.org/2000/svg'><g></svg>"[..], "not well-formed XML"),
        (b"", "not well-formed XML"),
        (b"<html/>", "starts with <html>"),
        (b"\x1f\x8b\x08", "compressed"),
        (b"GIF89a", "`image { source: … }`"),
        (b"<svg>caf\xe9</svg>", "not valid UTF-8"),
    ] {
        let error = failure(&shown(Source::from_bytes(bytes)));
        assert!(error.kind() == ErrorKind::File && error.message().contains(cause), "{error}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 40">
        <text y="30" font-size="24">café</text></svg>"#;
    let drawn = |bytes: Vec<u8>| frame_at(&shown(Source::from_bytes(bytes)), 0.0);
    let declared = |name: &str| format!("<?xml version='1.0' encoding='{name}'?>\r\n{text}");
    let utf16 = format!("\u{feff}{}", declared("UTF-16"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let latin = declared("ISO-8859-1").chars().map(|letter| letter as u8).collect();
    let clean = drawn(text.into());
    assert!(clean.to_rgba().iter().any(|&byte| byte > 0));
    for bytes in
        [utf16, latin, format!("\u{feff}{text}").into(), format!("\n{}", declared("UTF-8")).into()]
    {
        assert_eq!(difference(&drawn(bytes), &clean), 0);
    }
}

#[test]
fn what_cannot_be_drawn_gets_one_warning_that_names_it() {
    let found = warnings(document(
        r##"<filter id="rough"><feTurbulence/></filter><rect width="9" height="9" filter="url(#rough)"><animate/></rect>
        <foreignObject/><foreignObject/><text y="20" font-family="Georgia">a猫</text>
        <use href="icons.svg#a"/><path id="p" d="M0 0 L9 9 X"/>"##,
    ));
    for name in [
        "<feTurbulence>",
        "<animate>",
        "<foreignObject>",
        "Georgia",
        "'猫'",
        "icons.svg#a",
        "<path> \"p\"",
    ] {
        assert_eq!(
            found.iter().filter(|warning| warning.contains(name)).count(),
            1,
            "{name} in {found:#?}"
        );
    }
    assert_eq!(found.len(), 7);
}

#[test]
fn a_file_reads_only_from_its_own_folder() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, secret) = (scratch.path().join("art"), scratch.path().join("secret.png"));
    fs::create_dir_all(folder.join("more")).unwrap();
    let black = image::RgbImage::new(1, 1);
    black.save(&secret).and(black.save(folder.join("more/a b.png"))).unwrap();
    let mut outside = vec![
        "../secret.png".to_owned(),
        "more/%2e%2e/../secret.png".into(),
        secret.display().to_string(),
        format!("file://{}", secret.display()),
    ];
    outside.push("https://example.invalid/a.png".into());
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&secret, folder.join("link.png")).unwrap();
        outside.push("link.png".into());
    }
    let linking = |index: usize, link: &str| {
        let path = folder.join(format!("{index}.svg"));
        let image =
            format!(r#"<image href="{link}" width="3" height="2" preserveAspectRatio="none"/>"#);
        fs::write(
            &path,
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 2">{image}</svg>"#),
        )
        .unwrap();
        (
            frame_at(&shown(Source::from_path(&path)), 0.0).pixel(150, 100),
            warnings(Source::from_path(path)),
        )
    };
    assert_eq!(linking(99, "more/a%20b.png"), (BLACK, vec![]));
    for (index, link) in outside.iter().enumerate() {
        let (color, found) = linking(index, link);
        assert!(
            color.a == 0 && found.len() == 1 && found[0].contains("own folder"),
            "{link}: {found:?}"
        );
    }
    assert_eq!(warnings(document(r#"<image href="Cargo.toml"/>"#)).len(), 1);
}

#[test]
fn a_file_that_expands_without_bound_is_refused() {
    let levels = |level: fn(usize) -> String| (1..30).map(level).collect::<String>();
    let uses =
        levels(|n| format!(r##"<g id="g{n}"><use href="#g{0}"/><use href="#g{0}"/></g>"##, n - 1));
    let markers = levels(|n| {
        format!(
            r#"<style>.m{n} {{ marker: url(#m{}) }}</style><marker id="m{n}"><path class="m{n}" d="M0 0 1 1 2 0 3 1"/></marker>"#,
            n - 1
        )
    });
    let patterns = levels(|n| {
        let tile = format!(r#"<rect width="9" height="9" fill="url(#p{})"/>"#, n - 1);
        format!(r#"<pattern id="p{n}" width="1" height="1">{tile}{tile}</pattern>"#)
    });
    let entity = format!(
        "<!DOCTYPE svg [<!ENTITY a '{}'>]><svg>{}</svg>",
        "x".repeat(100_000),
        "&a;".repeat(100_000)
    );
    let deep = "<g>".repeat(100_000) + &"</g>".repeat(100_000);
    for source in [
        document(&uses),
        document(&markers),
        document(&patterns),
        document(&deep),
        Source::from_bytes(entity.into_bytes()),
    ] {
        assert_eq!(failure(&shown(source)).kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_long_sheet_of_classes_cascades_as_a_short_one_does() {
    // By CSS 2, 6.4, a later rule wins, `style` wins over rules, and rules over attributes.
    let body = r##"<linearGradient id="g"><stop class="blue"/></linearGradient>
        <rect width="20" height="50" class="late early"/>
        <rect x="20" width="20" height="50" style='fill:lime' class='late'/>
        <rect x="40" width="20" height="50" fill="black" class="early none"/>
        <rect x="60" width="20" height="50" class="paint"/>
        <g class="also"><rect x="80" width="20" height="50" class="none"/></g>"##;
    let rules = r##".early{fill:red} /* so */ .late, .also { fill: blue; font-family: 'A', "B" }
        .paint{fill:url("#g")} .blue{stop-color:blue}"##;
    let unused = |count| String::from_iter((0..count).map(|n| format!(".st{n}{{fill:gold}}")));
    for more in [String::new(), unused(6000), unused(100) + "svg > rect.st1{fill:gold}"] {
        let file = document(&format!("<style><![CDATA[{rules}{more}]]></style>{body}"));
        let frame = frame_at(&shown(file), 0.0);
        let colors = [30, 90, 150, 210, 270].map(|x| frame.pixel(x, 70));
        assert_eq!(colors, [BLUE, LIME, RED, BLUE, BLUE]);
    }
}

use anim_core::limits::MAX_FILE_BYTES;
use anim_core::prelude::*;
use anim_core::{ErrorKind, Input, Recording, Result};

use crate::{Scratch, assert_mentions};

const PLAIN: &str = "anim-input 1\nseed 7\nfps 60\n30 tap J\n90 down Left\n120 mouse 310 -0.5\n";

fn expected() -> Recording {
    let mut recording = Recording::new(7, 60);
    recording.push(30, Input::Down(Key::J.into()));
    recording.push(30, Input::Up(Key::J.into()));
    recording.push(90, Input::Down(Key::Left.into()));
    recording.push(120, Input::MouseTo(Vec2::new(310.0, -0.5)));
    recording
}

fn load(bytes: impl AsRef<[u8]>) -> Result<Recording> {
    Recording::load(Scratch::new().write("game.txt", bytes))
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn it_is_saved_in_the_documented_form() {
    let scratch = Scratch::new();
    let mut recording = expected();
    recording.push(121, Input::MouseTo(Vec2::new(f64::NAN, 0.0)));
    recording.save(scratch.path("new/game.txt")).unwrap();
    assert_eq!(scratch.read("new/game.txt"), PLAIN);
}

#[test]
fn it_is_read_however_an_editor_saved_it() {
    let marked = format!("\u{feff}{PLAIN}");
    let forms: [Vec<u8>; 10] = [
        PLAIN.into(),
        PLAIN.trim_end().into(),
        PLAIN.replace('\n', "\r\n").into(),
        PLAIN.replace('\n', "\r").into(),
        PLAIN.replace(' ', "\t ").to_uppercase().into(),
        PLAIN.replace('\n', "  # a note\n\n").to_lowercase().into(),
        [b"# caf\xe9 in Latin-1\n", PLAIN.as_bytes()].concat(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];
    for form in forms {
        assert_eq!(load(&form), Ok(expected()), "{:?}", String::from_utf8_lossy(&form));
    }
    assert_eq!(load(""), Ok(Recording::default()));
}

#[test]
fn typing_and_the_wheel_make_it_version_2() {
    let mut recording = Recording::new(7, 60);
    "é #\"\\'\n".chars().for_each(|letter| recording.push(30, Input::Type(letter)));
    recording.push(31, Input::Type('a'));
    recording.push(31, Input::Wheel(-2.0));
    recording.push(32, Input::Wheel(f64::NAN));
    recording.push(32, Input::Wheel(0.25));
    let text = r#"anim-input 2
seed 7
fps 60
30 type "é #\"\\'\n"
31 type "a"
31 wheel -2
32 wheel 0.25
"#;
    assert_eq!(recording.to_string(), text);
    for form in [
        text.into(),
        text.replace("anim-input 2\n", "").replace("0.25", "+.25").into(),
        text.replace('\n', "\t# a \"note\r\n").replace(" type ", "\tTYPE  ").into(),
        text.replace('é', r"\u{E9}").into(),
        utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
    ] {
        assert_eq!(load(&form).as_ref(), Ok(&recording), "{}", String::from_utf8_lossy(&form));
    }
    for line in ["3 wheel 1", "3 type \"a\""] {
        let error = load(format!("anim-input 1\n{line}")).unwrap_err();
        assert_mentions(error, &["line 2", "`anim-input 2`"]);
    }
}

#[test]
fn every_character_survives_a_file() {
    let (scratch, mut recording) = (Scratch::new(), Recording::new(0, 60));
    // The first few hundred also get a line each, where they stand next to both quotes.
    (0..)
        .zip('\0'..'\u{400}')
        .for_each(|(frame, letter)| recording.push(frame, Input::Type(letter)));
    ('\0'..=char::MAX).for_each(|letter| recording.push(5000, Input::Type(letter)));
    recording.save(scratch.path("all.txt")).unwrap();
    assert!(Recording::load(scratch.path("all.txt")).unwrap() == recording);
    assert!(
        !scratch.read("all.txt").contains(|letter: char| letter.is_control() && letter != '\n')
    );
}

#[test]
fn a_bad_line_is_named_with_its_file_and_cause() {
    for (line, cause) in [
        (&b"anim-input 3"[..], "version 3"),
        (b"seed -1", "`-1`"),
        (b"fps 0", "1 to 1000"),
        (b"fps 60 Hz", "one whole number"),
        (b"1.5 tap J", "1.5s"),
        (b"1,5s tap J", "`1,5s`"),
        (b"-3 tap J", "`-3`"),
        (b"99999999999999999999 tap J", "not a time"),
        (b"3", "`tap`"),
        (b"3 push J", "`push`"),
        (b"3 tap", "one key"),
        (b"3 tap J K", "one key"),
        (b"3 tap Jay", "Jay"),
        (b"3 mouse 4", "an x and a y"),
        (b"3 mouse 4 NaN", "`NaN`"),
        (b"3 tap \xe9", "UTF-8"),
        (b"3 wheel", "one number"),
        (b"3 wheel inf", "`inf`"),
        (b"3 wheel 1,5", "`1,5`"),
        (b"3 type", "double quotes"),
        (b"3 type a", "double quotes"),
        ("3 type “a”".as_bytes(), "straight double quotes"),
        (br#"3 type "a # b"#, "no closing quote"),
        (br#"3 type "\""#, "no closing quote"),
        (br#"3 type "a" "b""#, "follows the closing quote"),
        (br#"3 type "\d""#, r"`\d`"),
        (br#"3 type "\u00e9""#, r"`\u{e9}`"),
        (br#"3 type "\u{d800}""#, r"`\u{e9}`"),
        (b"3 type \"# \xe9\"", "UTF-8"),
        (b"\x89PNG\0\0\0", "UTF-8"),
    ] {
        let error = load([b"# first\r\n\r\n", line].concat()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::File);
        assert_mentions(error, &["game.txt, line 3: ", cause]);
    }
    assert_mentions(load("seed 1\nseed 2").unwrap_err(), &["line 2", "twice"]);
    let cut_off = utf16("\u{feff}3 tap F12", u16::to_le_bytes);
    assert_mentions(load(&cut_off[..cut_off.len() - 1]).unwrap_err(), &["line 1", "UTF-16"]);
}

#[test]
fn a_message_quotes_only_a_little_of_a_bad_line() {
    let noise = "\u{1b}x".repeat(5000);
    for line in
        [noise.clone(), format!("3 {noise} J"), format!("3 tap {noise}"), format!("seed {noise}")]
    {
        let message = load(line).unwrap_err().to_string();
        assert!(message.len() < 500 && !message.contains('\u{1b}'), "{message}");
    }
}

#[test]
fn what_is_no_file_or_too_large_is_refused() {
    let scratch = Scratch::new();
    assert_mentions(
        Recording::load(scratch.path("none.txt")).unwrap_err(),
        &["cannot read", "none.txt"],
    );
    assert_mentions(Recording::load(scratch.path("")).unwrap_err(), &["cannot read"]);
    std::fs::File::create(scratch.path("big.txt")).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    let error = Recording::load(scratch.path("big.txt")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_mentions(error, &["big.txt", "64 MB"]);
}

#[test]
#[cfg(unix)]
fn input_that_never_ends_is_refused() {
    use crate::process::{Outcome, PROGRAM};
    let scratch = Scratch::new();
    let script = "yes '1 tap J' | \"$0\" --input /dev/stdin --out a.gif";
    Outcome::of(scratch.launcher("sh", "game").args(["-c", script, PROGRAM])).expect(1, &["64 MB"]);
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(3),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_mangled_file_is_refused_by_its_line_or_plays_and_saves_as_it_was_read(
        edits in proptest::collection::vec((0..999usize, 0..4usize, "[ \t\r\n#.0-9esm\"\\\\-]{0,3}|1e308|nan|18446744073709551615|fps |tap |\\PC"), 1..5),
    ) {
        let mut text: Vec<char> = "anim-input 2\nseed 7\nfps 60\n2 type \"a#\\u{e9}\"\n2 wheel -1\n3 tap J\n0.1s down Left # go\n120ms up Left\n4 mouse 31 20.5\n".chars().collect();
        for (place, removed, inserted) in edits {
            let start = place % text.len();
            text.splice(start..(start + removed).min(text.len()), inserted.chars());
        }
        match String::from_iter(text).parse::<Recording>() {
            Err(error) => assert!(error.message().starts_with("line "), "{error}"),
            Ok(recording) => {
                assert_eq!(recording.to_string().parse(), Ok(recording.clone()));
                let story = anim_core::animation! { wait 200ms; };
                let mut run = story.start_with(&anim_core::RunOptions::new().fps(50).input(recording)).unwrap();
                while run.step().unwrap() {}
            }
        }
    }
}

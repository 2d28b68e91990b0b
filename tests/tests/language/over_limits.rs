//! Each input that is past its limit is refused with the cause, in a process that has little memory.

use std::path::PathBuf;
use std::process::{Command, Output};

use anim_core::limits::*;
use anim_core::prelude::*;

const MEGABYTES: usize = 400;
const CHOSEN: &str = "ANIM_OVER_LIMIT";

fn math(tex: String) -> Animation {
    animation! { add math { tex: tex }; }
}

fn code(language: &'static str, text: String) -> Animation {
    animation! { add code { language: language, text: text }; }
}

fn showing(source: Source) -> Animation {
    animation! { add svg { source: source.clone() }; }
}

fn svg(prolog: &str, body: &str) -> Animation {
    let root = r#"<svg xmlns="http://www.w3.org/2000/svg" width="640" height="480">"#;
    showing(Source::from_bytes(format!("{prolog}{root}{body}</svg>").into_bytes()))
}

fn playing(source: Source) -> Animation {
    animation! { add sound { source: source.clone() }; }
}

/// In the working folder. The zeros after its start take no room on the disk.
fn file(start: &[u8], length: u64) -> Source {
    let path = PathBuf::from("input");
    std::fs::write(&path, start).unwrap();
    std::fs::File::options().write(true).open(&path).unwrap().set_len(length).unwrap();
    Source::from_path(path)
}

/// Of one channel and 8 bits.
fn wav(rate: u32, samples: u32) -> Animation {
    let format = [16, 1 | 1 << 16, rate, rate, 1 | 8 << 16].map(u32::to_le_bytes);
    let [whole, data] = [samples + 36, samples].map(u32::to_le_bytes);
    let header: [&[u8]; 6] = [b"RIFF", &whole, b"WAVEfmt ", format.as_flattened(), b"data", &data];
    playing(file(&header.concat(), u64::from(samples) + 44))
}

fn levels(level: impl Fn(usize) -> String) -> String {
    (1..=9).map(level).collect()
}

fn checkerboard(side: usize) -> Cells {
    let mut cells = Cells::new(side, side);
    (0..side).for_each(|row| {
        cells.row_mut(row).iter_mut().skip(row % 2).step_by(2).for_each(|it| *it = 1)
    });
    cells
}

/// Each has some words of its error.
type Case = (&'static str, fn() -> Animation);

const TEX: &[Case] = &[
    ("up to 1000", || math(r"\begin{alignat}{9223372036854775807} a&b \end{alignat}".into())),
    ("up to 1000", || math(r"\def\n{999999999} \begin{alignedat}\n a&b \end{alignedat}".into())),
    ("more than 16384 bytes", || math("x".repeat(MAX_TEX_BYTES + 1))),
    ("Recursion limit", || math("{".repeat(33) + "x" + &"}".repeat(33))),
    ("Too many expansions", || math(r"\def\a{\a\a}\a".into())),
    ("bad TeX", || math(format!(r"\def\a{{{}}}{}", "x".repeat(8000), r"\a".repeat(900)))),
    ("bad TeX", || {
        math(format!(r"\def\a#1{{{}}}{}x{}", "#1".repeat(99), r"\a{".repeat(9), "}".repeat(9)))
    }),
];

const CODE: &[Case] = &[
    ("can have 262144 bytes", || code("json", "1,\n".repeat(MAX_CODE_BYTES / 3 + 1))),
    ("2048 in a line", || code("json", "1".repeat(MAX_CODE_LINE_BYTES + 1))),
    ("more than 1048576 bytes", || code("", "x\n".repeat(10 * MAX_PLAIN_CODE_BYTES))),
];

const SVG: &[Case] = &[
    ("more than 5000 rules", || {
        svg("", &format!("<style>{}</style>", "g g{fill:red}".repeat(99_999)))
    }),
    ("more than 64 MB", || {
        let rules = format!(".a{{font-family:{}}}", "x".repeat(100)).repeat(100);
        svg("", &format!("<style>{rules}</style>{}", r#"<g class="a"/>"#.repeat(100_000)))
    }),
    ("more than 3000000 attributes", || {
        let attributes = String::from_iter((0..99).map(|name| format!(r#" a{name}="""#)));
        svg("", &format!("<g{attributes}/>").repeat(90_000))
    }),
    ("more than 67108864 bytes", || showing(file(b"<svg>", 1 << 30))),
    ("more than 200000 elements", || svg("", &"<g/>".repeat(MAX_SVG_ELEMENTS))),
    ("more than 200000 elements", || svg("", &"<g/>".repeat(MAX_SVG_BYTES / 5))),
    ("more than 200000 elements", || {
        let uses = |level| format!(r##"<use href="#{}"/>"##, level - 1).repeat(10);
        let groups = levels(|level| format!(r#"<g id="{level}">{}</g>"#, uses(level)));
        svg("", &format!(r#"<circle id="0" r="1"/>{groups}"#))
    }),
    ("more than 64 MB", || {
        let entities = format!(r#"<!DOCTYPE svg [<!ENTITY a "{}">]>"#, "x".repeat(100_000));
        svg(&entities, &format!("<desc>{}</desc>", "&a;".repeat(100_000)))
    }),
    ("more than 100 deep", || svg("", &("<g>".repeat(100_000) + &"</g>".repeat(100_000)))),
];

const SOUND: &[Case] = &[
    ("at most 86400 seconds", || playing(noise(f64::from(MAX_SOUND_SECONDS + 1)))),
    ("more than 86400 seconds", || wav(1000, 1000 * (MAX_SOUND_SECONDS + 1))),
    ("to 384000", || wav(MAX_SAMPLE_RATE + 1, 1000)),
    ("more than 2147483648 bytes", || wav(48_000, 1 << 31)),
];

const TILE_MAPS: &[Case] = &[
    ("the most is 268435456", || animation! { add grid { cells: Cells::new(16_385, 16_384) }; }),
    ("the most is 268435456", || {
        let art = "#".repeat(100_000) + &"\n#".repeat(100_000);
        animation! { add grid { cells: Cells::from_legend(&art, " #") }; }
    }),
    ("numbered up to 255", || animation! { add grid { cells: Cells::from_csv("1,256") }; }),
    ("more than 1000000 open sides of tiles", || {
        animation! {
            let map = grid { cells: checkerboard(2000), cell_size: 1, solid: [1] };
            let things = group {};
            add circle { parent: things, radius: 500 };
            simulate things against map;
        }
    }),
];

const BLUR: &[Case] = &[
    ("cover more than 268435456 pixels", || {
        animation! {
            repeat 10_000 { add circle { pos: random_point(), blur: 100 }; }
        }
    }),
    ("cover more than 268435456 pixels", || {
        animation! {
            together for _ in 0..10_000 {
                let lamp = circle { pos: random_point(), shadow_blur: 100 };
                tween lamp.shadow to GOLD over 100ms ease Ease::Linear;
            }
        }
    }),
    ("cover more than 268435456 pixels", || {
        let filter = r#"<filter id="f"><feGaussianBlur stdDeviation="9"/></filter>"#;
        let rect = r#"<rect width="640" height="480" filter="url(#f)"/>"#;
        svg("", &format!("{filter}{}", rect.repeat(10_000)))
    }),
];

const LAYOUTS: &[Case] = &[
    ("at most 10000 members", || {
        animation! {
            let row = group { layout: Layout::Row };
            repeat MAX_LAYOUT_MEMBERS + 1 { add rect { parent: row }; }
        }
    }),
    ("at most 10000 members", || {
        animation! {
            let table = group {};
            repeat MAX_LAYOUT_MEMBERS + 1 { add rect { parent: table }; }
            table.layout = Layout::Grid(100);
        }
    }),
    (
        "the most is 100000",
        || animation! { let ax = axes {}; add path { outline: ax.bars(sin, 0, 1, 1e9) }; },
    ),
];

const BODIES: &[Case] = &[
    ("overlap in more than 2000000 pairs", || {
        animation! {
            let things = group {};
            repeat 20_000 { add circle { parent: things }; }
            simulate things;
        }
    }),
    ("at most 100000 bodies", || {
        animation! {
            let things = group {};
            repeat MAX_BODIES + 1 { add circle { parent: things }; }
            simulate things;
        }
    }),
];

const FONTS: &[Case] = &[("damaged WOFF file", || {
    let mut file = include_bytes!("../lettering/fixtures/blocks.woff").to_vec();
    // The first byte of the unpacked length of its fourth table, which then has 4 GB.
    file[44 + 3 * 20 + 12] = 0xff;
    let font = Font::from(Source::from_bytes(file));
    animation! { add text { font: font.clone() }; }
})];

/// Runs the test of this thread again, alone and under the cap.
fn capped(case: usize) -> Output {
    let (folder, thread) = (tempfile::tempdir().unwrap(), std::thread::current());
    Command::new("sh")
        .args(["-c", &format!(r#"ulimit -c 0; ulimit -d {}; exec "$@""#, MEGABYTES * 1024), "sh"])
        .arg(std::env::current_exe().unwrap())
        .args(["--exact", thread.name().unwrap()])
        .env(CHOSEN, case.to_string())
        .current_dir(folder.path())
        .output()
        .unwrap()
}

fn assert_passes_capped(case: usize) {
    let Output { status, stdout, stderr } = capped(case);
    let said = String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned();
    assert!(status.success() && said.contains("1 passed"), "case {case}, {status}: {said}");
}

fn refuses(cases: &[Case]) {
    let Ok(chosen) = std::env::var(CHOSEN) else {
        return (0..cases.len()).for_each(assert_passes_capped);
    };
    let (words, story) = cases[chosen.parse::<usize>().unwrap()];
    let error = tests::failure(&story());
    assert!(error.message().contains(words), "{error}");
    assert!(error.location().unwrap().file().ends_with("over_limits.rs"), "{error}");
}

macro_rules! refused {
    ($($name:ident: $cases:ident,)*) => {$(
        #[test]
        fn $name() {
            refuses($cases);
        }
    )*};
}

refused! {
    too_much_tex: TEX,
    too_much_code: CODE,
    too_much_svg: SVG,
    too_much_sound: SOUND,
    too_many_tiles: TILE_MAPS,
    too_much_blur: BLUR,
    too_large_a_layout: LAYOUTS,
    too_many_bodies: BODIES,
    too_large_a_font: FONTS,
}

#[test]
fn the_cap_holds() {
    match std::env::var(CHOSEN) {
        Ok(_) => assert!(Vec::<u8>::new().try_reserve(MEGABYTES << 20).is_err()),
        Err(_) => assert_passes_capped(0),
    }
}

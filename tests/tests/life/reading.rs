use proptest::prelude::*;

use crate::board::{Board, Edges};
use crate::pattern::Pattern;
use crate::{FIXTURES, PENTOMINO, fixture, live_cells, read, seeded, size};

#[track_caller]
fn assert_is_pentomino(file: impl AsRef<[u8]>) {
    let shown = String::from_utf8_lossy(file.as_ref());
    let board = read(&file).unwrap_or_else(|error| panic!("{error} in {shown:?}"));
    assert_eq!(board.to_string(), PENTOMINO, "{shown:?}");
}

#[test]
fn every_format_survives_the_ways_that_text_is_saved() {
    for name in FIXTURES {
        let text = std::fs::read_to_string(fixture(name)).unwrap().replace('\r', "");
        for line_end in ["\n", "\r\n", "\r", "\r\r\n", " \t\n"] {
            assert_is_pentomino(text.replace('\n', line_end));
        }
        for indent in ["   ", "\t", "\u{a0}"] {
            assert_is_pentomino(format!("\n{text}").replace('\n', &format!("\n{indent}")));
        }
        assert_is_pentomino(text.trim_end());
        assert_is_pentomino(format!("\u{feff}\n\n{text}\n\n\x1a"));
        assert_is_pentomino([b"# Gr\xf6\xdfe\n", text.as_bytes()].concat());
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let marked = format!("\u{feff}{text}");
            assert_is_pentomino(marked.encode_utf16().flat_map(order).collect::<Vec<_>>());
        }
    }
}

#[test]
fn rle_is_read_in_each_spelling() {
    for file in [
        "b2o$2o$bo2$5b2o$5b2o!",
        "x=7,y=6\nb2o$2o$bo2$5b2o$5b2o",
        "Y = 6, X = 7, Rule = Life\nB2O$2O$BO2$5B2O$5B2O!",
        "x = 0, y = 0, rule = 23/3\nb2o4b$2o$\n#C a remark!\nbo$$5b2o$5b2o$!",
        "x = 30, y = 9\n2$1\n3b2x$12b2x $ 13bx2$17b2x$17b2x! 3o$ and more",
        "x = 7, y = 6, rule = LifeHistory\nBAC$2AD$.E2$5.2A$5B2A!",
        "#R -3 -3\n#Random find\nx = 7, y = 6\n.2A$2A$.A2$5.2A$5.2A!",
    ] {
        assert_is_pentomino(file);
    }
}

#[test]
fn art_and_grids_are_read_in_each_spelling() {
    let spelled = |live: &str, dead: &str| PENTOMINO.replace('.', dead).replace('*', live);
    for (live, dead) in [
        ("#", " "),
        ("X", "_"),
        ("o", "-"),
        ("█", "·"),
        ("* ", ". "),
        ("1", "."),
        ("1", "0"),
        ("1,", "0,"),
        ("\"1\"; ", "\"0\"; "),
        ("1\t", "0\t"),
        ("1.0 ", "0.0 "),
        ("1.000e+00,", "0E+00,"),
    ] {
        assert_is_pentomino(spelled(live, dead));
        assert_is_pentomino(format!("# A title\n! and more\n{}", spelled(live, dead)));
    }
    assert_is_pentomino(spelled("1,", "0,") + ",,,,,,\n");
    assert_is_pentomino(format!("#######\n#\n#O\n{PENTOMINO}"));
}

#[test]
fn a_file_brings_its_rule() {
    for file in [
        "x = 1, y = 1, rule = B36/S23\no!",
        "#r 23/36\nx = 1, y = 1\no!",
        "#Life 1.05\n#R 23/36\n#P 0 0\n*",
        "#Life 1.06\n#R B36/S23\n0 0",
        "!Rule: B36/S23\nO",
        "# rule = HighLife\n1",
    ] {
        assert_eq!(read(file).unwrap().rule.to_string(), "B36/S23", "{file}");
    }
}

#[test]
fn a_rule_can_name_its_board() {
    let torus = read("x = 3, y = 1, rule = B3/S23:T9,5\n3o!").unwrap();
    assert_eq!((torus.size(), torus.edges), (size(9, 5), Edges::Wrap));
    assert_eq!(live_cells(&torus), [(3, 2), (4, 2), (5, 2)]);

    // The middle of the plane is at (0, 0), so its top left cell is at (-4, -3).
    let plane = read("#CXRLE Pos=-4,-2\nx = 2, y = 1, rule = B3/S23:P8,6\n2o!").unwrap();
    assert_eq!((plane.size(), plane.edges), (size(8, 6), Edges::Dead));
    assert_eq!(live_cells(&plane), [(0, 1), (1, 1)]);
}

#[test]
fn a_grid_keeps_its_margins_and_other_patterns_lose_theirs() {
    let on_board = |file: &str| Pattern::parse(file.as_bytes()).unwrap().to_board(size(5, 5));
    assert_eq!(live_cells(&on_board("100\n000\n000").unwrap()), [(1, 1)]);
    assert_eq!(live_cells(&on_board("*.......\n...\n...").unwrap()), [(2, 2)]);
    assert_eq!(on_board("x = 0, y = 0\n!").unwrap().population(), 0);
}

fn writings(board: &Board) -> [String; 5] {
    let art = board.to_string();
    let pairs: String = live_cells(board).iter().map(|(x, y)| format!("{x} {y}\n")).collect();
    let mut rle = format!("x = {}, y = {}\n", board.size().cols(), board.size().rows());
    for run in art.as_bytes().chunk_by(|a, b| a == b) {
        let tag = ["b", "o", "$\n"][b".*\n".iter().position(|&c| c == run[0]).unwrap()];
        rle += &format!("{}{tag}", run.len());
    }
    [
        art.replace('.', "0 ").replace('*', "1 "),
        format!("#Life 1.05\n#P -9 4\n{art}"),
        format!("#Life 1.06\n{pairs}"),
        rle + "!",
        art.replace('*', "#"),
    ]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_board_comes_back_from_every_format(cols in 1..140_usize, rows in 1..9_usize, seed: u64) {
        let mut board = Board::random(size(cols, rows), seed);
        board.set(0, 0, true);
        board.set(cols - 1, rows - 1, true);
        for file in writings(&board) {
            prop_assert_eq!(&read(file).unwrap(), &board);
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_file_gives_a_board_or_a_printable_error(
        name in prop::sample::select(&FIXTURES[..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[-0-9bo$!#PRx=,.* \n\té\x1b]{0,3}"), 1..4),
    ) {
        let mut file = std::fs::read(fixture(name)).unwrap();
        for (place, text) in edits {
            let place = place.index(file.len());
            file.splice(place..=place, text.bytes());
        }
        if let Err(error) = read(&file) {
            let lines = file.split(|&byte| byte == b'\n').count();
            prop_assert!(error.line.is_none_or(|line| (1..=lines).contains(&line)));
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}

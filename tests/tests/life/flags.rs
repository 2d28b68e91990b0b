use crate::board::{Board, Edges, Rule};
use crate::start::starting_board;
use crate::{FIXTURES, fixture, live_cells, parse_flags, size};

fn board(flags: &[&str]) -> Board {
    starting_board(&parse_flags(flags).unwrap(), 0).unwrap()
}

#[test]
fn the_default_is_a_gun_that_adds_a_glider_every_30_generations() {
    let mut gun = board(&[]);
    assert_eq!((gun.size(), gun.rule, gun.edges), (size(120, 120), Rule::CONWAY, Edges::Dead));
    for gliders in 0..5 {
        assert_eq!(gun.population(), 36 + 5 * gliders);
        gun.step_by(30);
    }
}

#[test]
fn a_seed_gives_the_same_soup_everywhere() {
    // Xoshiro256++ seeded with 0 through SplitMix64: its first two numbers ANDed, lowest bit first.
    let first_row = "***.....*...............*.....*.*....*..*.**..*..*..*...*...";
    let soup = board(&["--random"]);
    assert_eq!(soup.size(), size(60, 20));
    assert_eq!(soup.to_string().lines().next(), Some(first_row));
    assert_ne!(starting_board(&parse_flags(&["--random"]).unwrap(), 1).unwrap(), soup);
}

#[test]
fn a_grid_is_the_whole_board_and_other_patterns_are_centred_on_60_by_20() {
    for name in FIXTURES {
        let board = board(&["--pattern", &fixture(name)]);
        let (size, first) = match name {
            "pentomino.dat" => (size(7, 6), (1, 0)),
            _ => (size(60, 20), ((60 - 7) / 2 + 1, (20 - 6) / 2)),
        };
        assert_eq!((board.size(), live_cells(&board)[0]), (size, first), "{name}");
    }
}

#[test]
fn the_board_grows_for_a_pattern_and_flags_overrule_the_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "x = 70, y = 1, rule = B2/S\n70o!").unwrap();
    let path = file.path().to_str().unwrap();
    let plain = board(&["--pattern", path]);
    assert_eq!((plain.size(), plain.rule.to_string()), (size(70, 20), "B2/S".into()));
    let flagged = board(&["--pattern", path, "--size", "71x3", "--rule", "23/3", "--wrap"]);
    assert_eq!(
        (flagged.size(), flagged.rule, flagged.edges),
        (size(71, 3), Rule::CONWAY, Edges::Wrap)
    );
}

#[test]
fn a_pattern_too_big_for_the_size_is_refused_by_name() {
    let path = fixture("pentomino.rle");
    let options = parse_flags(&["--pattern", &path, "--size", "7x5"]).unwrap();
    assert_eq!(
        starting_board(&options, 0).unwrap_err().to_string(),
        format!("{path}: the pattern is 7x6, too big for a board of 7x5")
    );
}

#[test]
fn wrong_calls_exit_with_2_and_say_why() {
    for (flags, cause) in [
        ("--size 60", "like 60x20"),
        ("--size 0x5", "no cells"),
        ("--size 16385x16384", "limit"),
        ("--size 4294967296x4294967296", "limit"),
        ("--generations -1", "whole number"),
        ("--rule B9/S", "0 to 8"),
        ("--random --pattern a.rle", "cannot be used with"),
    ] {
        let error = parse_flags(&flags.split(' ').collect::<Vec<_>>()).unwrap_err();
        assert!(error.exit_code() == 2 && error.to_string().contains(cause), "{flags}: {error}");
    }
}

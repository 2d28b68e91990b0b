use anim_core::Cells;
use proptest::prelude::*;

use crate::board::{Board, Edges, Rule};
use crate::{live_cells, seeded, size};

/// Neighbour counts as bits, apart from the demo's own `Rule`.
#[derive(Clone, Copy, Debug)]
struct Counts {
    birth: u16,
    survival: u16,
}

impl Counts {
    fn rule(self) -> Rule {
        let digits = |bits: u16| -> String {
            "012345678".char_indices().filter(|(n, _)| bits >> n & 1 == 1).map(|(_, c)| c).collect()
        };
        format!("B{}/S{}", digits(self.birth), digits(self.survival)).parse().unwrap()
    }
}

const CONWAY: Counts = Counts { birth: 0b1000, survival: 0b1100 };

fn naive_step(cells: &Cells, counts: Counts, edges: Edges) -> Cells {
    let (cols, rows) = (cells.cols() as i64, cells.rows() as i64);
    let at = |col: i64, row: i64| match edges {
        Edges::Dead => cells.get(col, row).unwrap_or(0),
        Edges::Wrap => cells.get(col.rem_euclid(cols), row.rem_euclid(rows)).unwrap(),
    };
    let mut next = cells.clone();
    for (i, cell) in (0..).zip(next.as_mut_slice()) {
        let block: u8 = (0..9).map(|n| at(i % cols + n % 3 - 1, i / cols + n / 3 - 1)).sum();
        let bits = if *cell == 1 { counts.survival } else { counts.birth };
        *cell = (bits >> (block - *cell) & 1) as u8;
    }
    next
}

fn soups() -> impl Strategy<Value = Cells> {
    let long = prop_oneof![1..8_usize, 61..68_usize, 125..131_usize, 1..300_usize];
    let in_several_bands = (60..200_usize, 270..600_usize);
    let sides = prop_oneof![20 => (long, 1..10_usize), 1 => in_several_bands];
    (sides, any::<bool>(), any::<u8>()).prop_perturb(|((a, b), tall, density), mut rng| {
        let mut cells = if tall { Cells::new(b, a) } else { Cells::new(a, b) };
        cells.as_mut_slice().fill_with(|| u8::from(rng.random::<u8>() < density));
        cells
    })
}

fn rules() -> impl Strategy<Value = Counts> {
    let any = (0..512_u16, 0..512_u16).prop_map(|(birth, survival)| Counts { birth, survival });
    prop_oneof![1 => Just(CONWAY), 2 => any]
}

fn edges() -> impl Strategy<Value = Edges> {
    prop_oneof![Just(Edges::Dead), Just(Edges::Wrap)]
}

fn board(cells: &Cells, counts: Counts, edges: Edges) -> Board {
    let mut board = board_of(cells);
    (board.rule, board.edges) = (counts.rule(), edges);
    board
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn steps_agree_with_counting_cell_by_cell(
        mut cells in soups(), counts in rules(), edges in edges(), generations in 0..5_u64,
    ) {
        let mut stepped = board(&cells, counts, edges);
        stepped.step_by(generations);
        for _ in 0..generations {
            cells = naive_step(&cells, counts, edges);
        }
        prop_assert_eq!(stepped.population(), cells.count());
        prop_assert_eq!(&stepped, &board(&cells, counts, edges));
        prop_assert_eq!(stepped.to_cells(), cells);
    }

    #[test]
    fn skipping_ends_where_stepping_does(
        cols in 1..12_usize, rows in 1..12_usize, seed: u64,
        counts in rules(), edges in edges(), generations in 0..700_u64,
    ) {
        let mut stepped = board(&Board::random(size(cols, rows), seed).to_cells(), counts, edges);
        let mut skipped = stepped.clone();
        stepped.step_by(generations);
        skipped.skip(generations);
        prop_assert_eq!(skipped, stepped);
    }

    #[test]
    fn filling_sets_each_cell(cells in soups(), from in 0..140_usize, to in 0..310_usize, row in 0..11_usize) {
        let mut filled = board_of(&cells);
        let mut set = filled.clone();
        filled.fill(from..to, row);
        (from..to).for_each(|col| set.set(col, row, true));
        prop_assert_eq!(filled, set);
    }
}

#[test]
fn every_count_of_every_rule_acts_alone() {
    // Side by side, all 512 blocks of 3×3.
    let mut cells = Cells::new(3 * 512, 3);
    for (block, n) in (0..512).flat_map(|block| (0..9).map(move |n| (block, n))) {
        cells[(3 * block + n % 3, n / 3)] = (block >> n & 1) as u8;
    }
    for bits in (0..18).map(|n| 1_u32 << n) {
        let counts = Counts { birth: (bits & 511) as u16, survival: (bits >> 9) as u16 };
        let mut board = board(&cells, counts, Edges::Dead);
        board.step();
        assert_eq!(board.to_cells(), naive_step(&cells, counts, Edges::Dead), "{counts:?}");
    }
}

#[test]
fn a_glider_on_a_torus_moves_a_cell_in_four_generations_for_ever() {
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let after = |moves: u64| {
        let mut board = Board::new(size(13, 11));
        board.edges = Edges::Wrap;
        for (col, row) in glider {
            board.set(((col + moves) % 13) as usize, ((row + moves) % 11) as usize, true);
        }
        board
    };
    let mut board = after(0);
    board.skip(4 * 10_u64.pow(17));
    assert_eq!(board, after(10_u64.pow(17)));
}

#[test]
fn ages_grow_stop_at_255_and_end_with_the_cell() {
    let mut board = board_of(&Cells::from_art("...\n999\n..."));
    let mut ages = board.to_cells();
    for generation in 1..=300 {
        board.step();
        board.age(&mut ages);
        let middle = (generation + 1).min(255) as u8;
        let expected = match generation % 2 {
            0 => [0, 0, 0, 1, middle, 1, 0, 0, 0],
            _ => [0, 1, 0, 0, middle, 0, 0, 1, 0],
        };
        assert_eq!(ages.as_slice(), expected);
    }
}

#[test]
fn nothing_lives_off_the_board() {
    let mut board = Board::new(size(3, 2));
    for (col, row) in [(3, 0), (0, 2), (usize::MAX, usize::MAX), (2, 1), (0, 0)] {
        board.set(col, row, true);
    }
    board.set(0, 0, false);
    assert_eq!((live_cells(&board), board.population()), (vec![(2, 1)], 1));
    assert!(!board.get(66, 0));
    assert!(super::board::Size::new(0, 4).is_err());
}

#[test]
fn a_quarter_of_a_soup_is_alive() {
    for (cols, rows) in [(301, 299), (3, 30_000)] {
        let board = Board::random(size(cols, rows), 5);
        // Five standard deviations of the binomial distribution: 5 √(90,000 × ¼ × ¾).
        assert!(board.population().abs_diff(cols * rows / 4) < 650);
        assert_eq!(board.population(), live_cells(&board).len());
    }
}

#[test]
fn rules_are_read_in_each_notation() {
    for text in ["B36/S23", "b63/s32", "S23/B36", "B36S23", "23/36", " B36 / S23 ", "HighLife"] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), "B36/S23", "{text}");
    }
    // As Golly 3.3 writes them back.
    for (text, rule) in [("/2", "B2/S"), ("B234", "B234/S"), ("b3/", "B3/S"), ("S23", "B/S23")] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), rule);
    }
    for text in ["", "234", "B9/S23", "B3/S23H", "B2-a/S12", "345/2/4", "B3/23", "WireWorld"] {
        assert!(text.parse::<Rule>().is_err(), "{text}");
    }
}

fn board_of(cells: &Cells) -> Board {
    let mut board = Board::new(super::size(cells.cols(), cells.rows()));
    for (index, &value) in cells.as_slice().iter().enumerate() {
        board.set(index % cells.cols(), index / cells.cols(), value != 0);
    }
    board
}

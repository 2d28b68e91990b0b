//! Tetris. The rules are plain Rust; the animation says what happens when.

use anim_core::prelude::*;
use std::process::ExitCode;

const COLS: usize = 10;
const ROWS: usize = 20;

/// The squares of I, O, T, S, Z, J and L, around the one that each turns about.
const SHAPES: [[(i64, i64); 4]; 7] = [
    [(0, 0), (-1, 0), (1, 0), (2, 0)],
    [(0, 0), (1, 0), (0, -1), (1, -1)],
    [(0, 0), (-1, 0), (1, 0), (0, -1)],
    [(0, 0), (-1, 0), (0, -1), (1, -1)],
    [(0, 0), (1, 0), (0, -1), (-1, -1)],
    [(0, 0), (-1, 0), (1, 0), (-1, -1)],
    [(0, 0), (-1, 0), (1, 0), (1, -1)],
];
const HUES: [f64; 7] = [187.0, 50.0, 282.0, 125.0, 355.0, 222.0, 27.0];
const SQUARE_PIECE: u8 = 2;
/// Added to a piece's kind for the colour of its ghost.
const GHOST: u8 = 7;
const POINTS_FOR_ROWS: [u32; 5] = [0, 100, 300, 500, 800];

const KEYS: &str = "J L  ← →\nK  ↑\nI\nSpace  ↓\nEnter\nP\nR";
const ACTIONS: &str = "move\nturn right\nturn left\nfall faster\ndrop\npause\nrestart";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    /// From 1 to 7: the value that its squares have in the pile.
    pub kind: u8,
    /// Columns and rows. It turns about the first.
    pub squares: [(i64, i64); 4],
}

impl Piece {
    fn new(kind: u8) -> Self {
        Self { kind, squares: SHAPES[usize::from(kind) - 1] }.moved(4, 1)
    }

    fn moved(self, right: i64, down: i64) -> Self {
        Self { squares: self.squares.map(|(col, row)| (col + right, row + down)), ..self }
    }

    /// 1 is clockwise and -1 counter-clockwise.
    fn turned(self, way: i64) -> Self {
        let (x, y) = self.squares[0];
        let squares = self.squares.map(|(col, row)| (x - way * (row - y), y + way * (col - x)));
        if self.kind == SQUARE_PIECE { self } else { Self { squares, ..self } }
    }

    fn fits(self, pile: &Cells) -> bool {
        self.squares.iter().all(|&(col, row)| pile.get(col, row) == Some(0))
    }

    fn dropped(self, pile: &Cells) -> Self {
        if self.moved(0, 1).fits(pile) { self.moved(0, 1).dropped(pile) } else { self }
    }

    fn painted_on(self, cells: &Cells, value: u8) -> Cells {
        let mut cells = cells.clone();
        for (col, row) in self.squares {
            cells[(col as usize, row as usize)] = value;
        }
        cells
    }

    fn shown_over(self, pile: &Cells) -> Cells {
        self.painted_on(&self.dropped(pile).painted_on(pile, self.kind + GHOST), self.kind)
    }
}

fn full_rows(pile: &Cells) -> Vec<usize> {
    (0..ROWS).filter(|&row| !pile.row(row).contains(&0)).collect()
}

fn without_full_rows(pile: &Cells) -> Cells {
    let mut cleared = Cells::new(COLS, ROWS);
    let kept = (0..ROWS).rev().map(|row| pile.row(row)).filter(|row| row.contains(&0));
    for (row, squares) in (0..ROWS).rev().zip(kept) {
        cleared.row_mut(row).copy_from_slice(squares);
    }
    cleared
}

fn palette(empty: Color) -> Vec<Color> {
    [empty]
        .into_iter()
        .chain(HUES.map(|hue| hsl(hue, 0.8, 0.58)))
        .chain(HUES.map(|hue| hsl(hue, 0.35, 0.25)))
        .collect()
}

fn seconds_per_row(level: f64) -> f64 {
    max(0.8 * pow(0.8, level - 1.0), 0.03)
}

pub fn story() -> Animation {
    story_from(Cells::new(COLS, ROWS))
}

/// A game whose well starts with these squares in it.
pub fn story_from(first_pile: Cells) -> Animation {
    animation! {
        canvas { size: (520, 600), background: hex("#10131a"), title: "Tetris", seed: Seed::Fresh }

        let pile = first_pile;
        let (score, lines, level, game_over) = (0, 0, 1, false);
        let (piece, bag, is_falling, paused) = (Piece::new(1), [1], false, false);

        let well = grid { pos: (20, 21), anchor: Anchor::TopLeft, cell_size: 26, gap: 2, palette: palette(hex("#1b202c")) };
        let preview = grid { pos: (330, 56), anchor: Anchor::TopLeft, cell_size: 22, gap: 2, palette: palette(TRANSPARENT) };
        let figures = text { pos: (496, 140), anchor: Anchor::TopRight, align: Align::Right, font_size: 22 };
        let notice = group { pos: (159, 300), z: 1 };
        add rect { parent: notice, size: (278, 96), fill: rgba(16, 19, 26, 0.88) };
        let message = text { parent: notice };
        for (words, pos, font_size, fill) in [
            ("Next", (330, 20), 22, GRAY),
            ("Score\nLines\nLevel", (330, 140), 22, GRAY),
            (KEYS, (330, 440), 15, SILVER),
            (ACTIONS, (420, 440), 15, GRAY),
        ] {
            add text { text: words, pos, font_size, fill, anchor: Anchor::TopLeft, align: Align::Left };
        }
        bind level = 1 + floor(lines / 10);
        bind well.cells = if is_falling { piece.shown_over(&pile) } else { pile };
        bind preview.cells = Piece::new(bag[0]).moved(-3, 0).painted_on(&Cells::new(4, 2), bag[0]);
        bind figures.text = format!("{score}\n{lines}\n{level}");
        bind notice.visible = paused || game_over;
        bind message.text = if game_over { "Game over\nR to play again" } else { "Paused" };

        on pressed(Key::P) && !game_over { paused = !paused; }
        repeat {
            bag.clear();
            scene "Game" {
                meanwhile together for (key, way) in [(Key::K, 1), (Key::Up, 1), (Key::I, -1)] {
                    on pressed(key) && is_falling && piece.turned(way).fits(&pile) { piece = piece.turned(way); }
                    wait forever;
                }
                meanwhile together for (key, way) in [(Key::J, -1), (Key::Left, -1), (Key::L, 1), (Key::Right, 1)] {
                    repeat {
                        wait until pressed(key);
                        for step in 0.. {
                            if is_falling && piece.moved(way, 0).fits(&pile) { piece = piece.moved(way, 0); }
                            wait if step == 0 { 170ms } else { 50ms };
                        } until released(key) || !held(key);
                    }
                }
                repeat {
                    // Each seven pieces hold one of every kind.
                    if bag.len() < 2 { bag.extend(shuffled(1..=7)); }
                    piece = Piece::new(bag.remove(0));
                    is_falling = piece.fits(&pile);
                    if !is_falling { break; }

                    repeat {
                        let hurry = held(Key::Space) || held(Key::Down);
                        wait min(seconds_per_row(level), if hurry { 40ms } else { 1s }) until pressed(Key::Space) || pressed(Key::Down);
                        if hurry && !held(Key::Space) && !held(Key::Down) { continue; }
                        if !piece.moved(0, 1).fits(&pile) { break; }
                        piece = piece.moved(0, 1);
                    } until pressed(Key::Enter);
                    is_falling = false;
                    pile = piece.dropped(&pile).painted_on(&pile, piece.kind);

                    let rows = full_rows(&pile);
                    together for row in rows {
                        let flash = rect { pos: (159, 34 + row * 28), size: (0, 26), fill: WHITE };
                        tween flash.width to 278 over 200ms ease Ease::OutCubic;
                        remove flash;
                    }
                    pile = without_full_rows(&pile);
                    score += POINTS_FOR_ROWS[rows.len()] * level;
                    lines += rows.len();
                }
                game_over = true;
                wait forever;
            } paused while paused until pressed(Key::R);
            pile.fill(0);
            score = 0; lines = 0; game_over = false; paused = false;
        }
    }
}

fn main() -> ExitCode {
    story().main()
}

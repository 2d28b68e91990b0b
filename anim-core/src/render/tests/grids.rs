use super::*;
use crate::colors::{BLUE, RED, TRANSPARENT};
use crate::{Anchor, Cells};

fn full(side: usize) -> Cells {
    let mut cells = Cells::new(side, side);
    cells.fill(1);
    cells
}

#[test]
fn cells_are_the_rects_that_they_stand_for() {
    let (cells, palette) =
        (Cells::from_art("012\n920"), vec![TRANSPARENT, RED, BLUE.with_alpha(0.5)]);
    let (mut grid, mut rects) = (stage(40, 40), stage(40, 40));
    add!(grid, Grid, Pos: (3.3, 21.6), Anchor: Anchor::TopLeft, Cells: cells.clone(), CellSize: 7.2,
        Gap: 2.1, Palette: palette.clone());
    for (col, row) in (0..3).flat_map(|col| [(col, 0), (col, 1)]) {
        let pos = (3.3 + 9.3 * col as f64, 21.6 + 9.3 * row as f64);
        let color = palette[usize::from(cells[(col, row)]).min(2)];
        add!(rects, Rect, Pos: pos, Anchor: Anchor::TopLeft, Size: (7.2, 7.2), Fill: color);
    }
    assert!(difference(&draw(&grid), &draw(&rects)) <= 1);
}

#[test]
fn neighbours_leave_no_seam() {
    for (size, rotation) in [(3.37, 0.0), (0.61, 0.0), (3.37, 0.5), (0.61, 2.0)] {
        let mut scene = stage(40, 40);
        add!(scene, Grid, Pos: (20.2, 19.7), Cells: full(100), CellSize: size, Rotation: rotation);
        assert!(
            draw(&scene).pixels().iter().all(|&pixel| pixel == 0xff_ff_ff),
            "{size}, {rotation}"
        );
    }
}

#[test]
fn a_huge_grid_shows_the_mean_of_its_cells() {
    let mut cells = full(4096);
    cells.as_mut_slice().iter_mut().step_by(4).for_each(|cell| *cell = 0);
    let mut scene = stage(64, 64);
    let grid = add!(scene, Grid, Pos: (32, 32), Cells: cells, CellSize: 1.0 / 64.0);
    let frame = draw(&scene);
    places(&frame).for_each(|(x, y)| assert_near(coverage(&frame, x, y), 0.75, 0.005));
    set!(scene, grid, CellSize: 16);
    let frame = draw(&scene);
    assert_eq!([31, 32, 47, 48].map(|x| coverage(&frame, x, 5)), [1.0, 0.0, 0.0, 1.0]);
}

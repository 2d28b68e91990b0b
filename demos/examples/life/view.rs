//! The board in a window, coloured by age, with keys and the mouse.

use anim_core::prelude::*;

use super::board::Board;

const LARGEST_BOARD: Vec2 = Vec2::new(900.0, 600.0);
const BAR_HEIGHT: f64 = 56.0;
const KEYS: &str =
    "Space pause    N step    ↑ ↓ speed    C clear    mouse: left draws, right erases";

/// Dead, then white when new, yellow, green, and round the hues to violet.
fn palette() -> Vec<Color> {
    let aged = (0..40).map(|age| hsl(55.0 + 62.0 * ln(1.0 + f64::from(age)), 0.85, 0.56));
    [hex("#1b202c"), WHITE].into_iter().chain(aged).collect()
}

/// Sets the cells along a line, so that a quick stroke leaves no gaps.
fn paint(board: &mut Board, ages: &mut Cells, from: Vec2, to: Vec2, alive: bool) {
    let steps = (distance(from, to) * 2.0).ceil().clamp(1.0, 1e5);
    for point in (0..=steps as u32).map(|step| lerp(from, to, f64::from(step) / steps)) {
        let (col, row) = (point.x.floor() as i64, point.y.floor() as i64);
        if ages.get(col, row).is_some() && board.get(col as usize, row as usize) != alive {
            board.set(col as usize, row as usize, alive);
            ages[(col as usize, row as usize)] = alive.into();
        }
    }
}

/// Goes on for ever, or to generation `last`.
pub fn story(first: Board, last: Option<u64>) -> Animation {
    let cells = Vec2::new(first.size().cols() as f64, first.size().rows() as f64);
    let pitch = min(LARGEST_BOARD.x / cells.x, LARGEST_BOARD.y / cells.y).min(24.0);
    let pitch = if pitch < 1.0 { pitch } else { pitch.floor() };
    let gap = if pitch < 5.0 { 0.0 } else { 1.0 };
    let size = Vec2::new(max(cells.x * pitch, 600.0), cells.y * pitch + BAR_HEIGHT);
    let corner = Vec2::new(floor((size.x - cells.x * pitch) / 2.0), 0.0);
    let last = last.map_or(f64::INFINITY, |last| last as f64);

    animation! {
        canvas { size, background: hex("#10131a"), title: "Life" }

        let board = first;
        let ages = board.to_cells();
        let (generation, population, speed, paused) = (0, 0, 30, false);
        bind population = board.population();

        let view = grid { pos: corner, anchor: Anchor::TopLeft, cell_size: pitch - gap, gap, palette: palette() };
        let status = text { pos: (12, size.y - 38), anchor: Anchor::Left, font_size: 16 };
        add text { text: KEYS, pos: (12, size.y - 15), anchor: Anchor::Left, font_size: 13, fill: GRAY };
        bind view.cells = ages;
        bind status.text = format!(
            "Generation {generation}     Population {population}     {}",
            if paused { "Paused" } else { format!("{speed} a second") },
        );

        on pressed(Key::Space) { paused = !paused; }
        on pressed(Key::Up) && speed < 960 { speed *= 2; }
        on pressed(Key::Down) && speed > 2 { speed /= 2; }
        on pressed(Key::C) {
            for row in 0..ages.rows() { paint(&mut board, &mut ages, (0, row), (ages.cols(), row), false); }
        }
        meanwhile together for (button, alive) in [(Mouse::Left, true), (Mouse::Right, false)] {
            on pressed(button) {
                let from = mouse.pos;
                repeat {
                    paint(&mut board, &mut ages, (from - corner) / pitch, (mouse.pos - corner) / pitch, alive);
                    from = mouse.pos;
                } until released(button);
            }
            wait forever;
        }

        while generation < last {
            race {
                wait 1 / speed paused while paused;
                { wait until pressed(Key::N); paused = true; }
            }
            board.step();
            board.age(&mut ages);
            generation += 1;
        }
    }
}

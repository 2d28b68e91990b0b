//! Minesweeper. A click opens a tile, a right click flags it, and Esc pauses.

use anim_core::prelude::*;

/// Tiles are 42 apart, so this takes in the eight around one.
const REACH: f64 = 60.0;

properties! { mine: bool = false, near: f64 = 0.0, open: bool = false, flagged: bool = false }

/// Gives the number of the button that is clicked.
fn menu(title: &str, labels: Vec<String>) -> Script<f64> {
    script! {
        scene title {
            (scene.z, scene.opacity) = (1, 0);
            add rect { size: canvas.size, pos: canvas.center, fill: canvas.background.with_alpha(0.72) };
            add text { text: title, font_size: 56, pos: canvas.center - (0, 60) };
            let buttons = group { pos: canvas.center + (0, 40) };
            for (i, label) in labels.iter().enumerate() {
                let button = rect { parent: buttons, x: (2 * i + 1 - labels.len()) * 85, size: (150, 56), corner: 14, value: i };
                add text { parent: button, text: label };
                bind button.fill = hsl(215, 0.7, if button.hovered { 0.58 } else { 0.42 });
            }
            meanwhile tween scene.opacity to 1 over 250ms;
            wait until mouse clicks button in buttons;
            return button.value;
        }
    }
}

fn open(tiles: ShapeRef, tile: ShapeRef) -> Command {
    script! {
        if tile.open { return; }
        (tile.open, tile.flagged, tile.scale) = (true, false, 0.6);
        if tile.mine { add polygon { parent: tile, points: star(8, 14, 8), fill: BLACK }; }
        else if tile.near > 0 { add text { parent: tile, text: format!("{}", tile.near), fill: hsl(270 - 65 * tile.near, 0.8, 0.7) }; }
        together {
            tween tile { scale: 1, fill: if tile.mine { TOMATO } else { hex("#1d2331") } } over 250ms ease Ease::OutBack;
            if tile.near == 0 { wait 35ms; together for next in tiles.within(tile.pos, REACH) { play open(tiles, next); } }
        }
    }
}

/// Gives whether the field is cleared. The mines are laid away from the first click.
fn sweep(tiles: ShapeRef, mines: usize) -> Script<bool> {
    script! {
        let (seconds, status) = (0, text { pos: (320, 28), font_size: 20, fill: SILVER });
        bind status.text = format!("Mines {}        Time {seconds}", mines - tiles.iter().filter(|tile| tile.flagged).count());
        wait until mouse clicks first in tiles;
        let far = shuffled(tiles).into_iter().filter(|tile| distance(tile.pos, first.pos) > REACH).collect();
        for tile in far[0..mines] {
            tile.mine = true;
            for next in tiles.within(tile.pos, REACH) { next.near += 1; }
        }
        meanwhile play open(tiles, first);
        every 1s { seconds += 1; }
        on pressed(Mouse::Right) { for tile in tiles.all_at(mouse.pos) { tile.flagged = !tile.flagged && !tile.open; } }
        on mouse clicks tile in tiles && !tile.flagged { play open(tiles, tile); }
        wait until tiles.iter().any(|tile| tile.open && tile.mine) || tiles.iter().all(|tile| tile.open || tile.mine);
        let is_cleared = tiles.iter().all(|tile| tile.open != tile.mine);
        if !is_cleared { stagger 25ms for tile in far[0..mines] { play open(tiles, tile); } }
        wait 400ms;
        return is_cleared;
    }
}

fn game(cols: f64, rows: f64, mines: usize) -> Command {
    script! {
        scene "Game" {
            let (tiles, is_paused) = (group { pos: canvas.center + (0, 20), fill: hex("#4a5878") }, false);
            for i in 0..cols * rows {
                let tile = rect { parent: tiles, pos: (i % cols - (cols - 1) / 2, floor(i / cols) - (rows - 1) / 2) * 42, size: (38, 38), corner: 6 };
                let flag = path { parent: tile, svg: "M-5 12 V-11 L10 -5 L-5 1", fill: GOLD, stroke: GOLD };
                bind flag.visible = tile.flagged;
            }
            on pressed(Key::Escape) && !is_paused {
                is_paused = true;
                if play menu("Paused", ["Resume", "Give up"]) == 1 { return; }
                is_paused = false;
            }
            let is_cleared = play sweep(tiles, mines) paused while is_paused;
            is_paused = true;
            play menu(if is_cleared { "Cleared!" } else { "Boom" }, ["Menu"]);
        }
    }
}

pub fn story() -> Animation {
    animation! {
        canvas { size: (640, 520), background: hex("#10131a"), title: "Minesweeper", seed: Seed::Fresh }
        repeat {
            let level = play menu("Minesweeper", ["Easy", "Medium", "Hard"]);
            play game(8 + 3 * level, 8 + level, [8, 16, 30][level]);
        }
    }
}

fn main() -> std::process::ExitCode {
    story().main()
}

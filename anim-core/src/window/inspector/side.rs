//! The side panel: a list of rows that scrolls.

use super::rows::Row;
use super::scene_builder::{Fit, Labels, Pen, SceneBuilder};
use super::theme::{
    AMBER, BLUE, BODY, DIM, MARGIN, RED, RED_GROUND, RULE, SEEN, SIDE, SMALL, TEXT,
};
use crate::scene::{Anchor, Scene, Text};
use crate::value::Vec2;
use crate::window::area::Size;

const ROW: f64 = 18.0;
const HEADING: f64 = 32.0;
const PADDING: f64 = 10.0;
const NAME_COLUMN: f64 = 84.0;
const LINE_COLUMN: f64 = 26.0;
const PLAIN: Pen = Pen { size: BODY, color: TEXT };
const QUIET: Pen = Pen { size: BODY, color: DIM };

/// Holds `scrolled` back to where the last row is just in sight.
pub(super) fn draw(rows: &[Row], scrolled: &mut f64, size: Size, labels: &mut Labels) -> Scene {
    let room = size.to_vec2();
    let mut panel =
        Panel { builder: SceneBuilder::new(size, SIDE, labels), right: room.x - MARGIN };
    let heights: Vec<f64> = rows.iter().map(|row| panel.height(row)).collect();
    let hidden = heights.iter().sum::<f64>() + PADDING - room.y;
    *scrolled = scrolled.min((hidden / ROW).ceil().max(0.0));

    let mut top = -(*scrolled * ROW).round();
    for (row, height) in rows.iter().zip(heights) {
        if top + height > 0.0 && top < room.y {
            panel.row(row, top, height);
        }
        top += height;
    }
    if hidden > 0.0 {
        let length = room.y * room.y / (room.y + hidden);
        let start = (room.y - length) * (*scrolled * ROW / hidden).min(1.0);
        panel.builder.rect(Vec2::new(room.x - 6.0, start), Vec2::new(4.0, length), 2.0, SEEN);
    }
    panel.builder.rect(Vec2::ZERO, Vec2::new(1.0, room.y), 0.0, RULE);
    panel.builder.finish()
}

struct Panel<'a> {
    builder: SceneBuilder<'a>,
    right: f64,
}

impl Panel<'_> {
    fn height(&mut self, row: &Row) -> f64 {
        match row {
            Row::Failure { message, code, .. } => {
                let message = self.builder.labels.get(message, BODY, self.wrapped());
                let lines = if code.is_some() { 2.0 } else { 1.0 };
                (message.size().y + lines * ROW + 2.0 * PADDING + 4.0).ceil()
            }
            Row::Heading { .. } => HEADING,
            Row::Printed { name, value } => {
                ROW.max(self.printed(name, value).1.size().y.ceil() + 2.0)
            }
            _ => ROW,
        }
    }

    fn row(&mut self, row: &Row, top: f64, height: f64) {
        let y = top + height - ROW / 2.0;
        let at = |x: f64| Vec2::new(x, y);
        match row {
            Row::Failure { place, message, code } => {
                self.failure(place, message, code.as_deref(), top, height);
            }
            Row::Heading { title, aside } => {
                let (pen, y) = (Pen { size: SMALL, color: BLUE }, y - 2.0);
                let start =
                    MARGIN + self.builder.write(title, Vec2::new(MARGIN, y), pen, Fit::Whole);
                let pen = Pen { color: DIM, ..pen };
                let end = self.right
                    - self.builder.write_to(aside, Vec2::new(self.right, y), pen, Fit::Whole);
                self.builder.rect(
                    Vec2::new(start + 8.0, y),
                    Vec2::new(end - start - 16.0, 1.0),
                    0.0,
                    RULE,
                );
            }
            Row::Fact { name, value, swatch } => {
                self.builder.write(name, at(MARGIN), QUIET, self.name_fit());
                let mut x = self.value_column(name);
                if let Some(color) = swatch {
                    self.builder.dot(at(x + 6.0), 6.0, DIM);
                    self.builder.dot(at(x + 6.0), 5.0, *color);
                    x += 18.0;
                }
                self.builder.write(value, at(x), PLAIN, self.cut_from(x));
            }
            Row::Printed { name, value } => {
                self.builder.write(
                    name,
                    Vec2::new(MARGIN, top + ROW / 2.0),
                    QUIET,
                    self.name_fit(),
                );
                let (x, text) = self.printed(name, value);
                self.builder.place(text, Vec2::new(x, top + 1.5), Anchor::TopLeft, TEXT);
            }
            Row::File(file) => {
                let pen = Pen { size: SMALL, color: DIM };
                self.builder.write(&last_parts(file), at(MARGIN), pen, self.cut_from(MARGIN));
            }
            Row::Code { line, code, tasks } => {
                let pen = Pen { size: BODY, color: AMBER };
                self.builder.write_to(&line.to_string(), at(MARGIN + LINE_COLUMN), pen, Fit::Whole);
                let count = match tasks {
                    1 => 0.0,
                    _ => {
                        8.0 + self.builder.write_to(
                            &format!("×{tasks}"),
                            at(self.right),
                            pen,
                            Fit::Whole,
                        )
                    }
                };
                let x = MARGIN + LINE_COLUMN + 10.0;
                let (code, pen) =
                    code.as_deref().map_or(("(no source)", QUIET), |code| (code, PLAIN));
                self.builder.write(code, at(x), pen, self.cut_from(x + count));
            }
        }
    }

    fn failure(&mut self, place: &str, message: &str, code: Option<&str>, top: f64, height: f64) {
        self.builder.rect(
            Vec2::new(0.0, top),
            Vec2::new(self.right + MARGIN, height),
            0.0,
            RED_GROUND,
        );
        let (fit, y) = (self.cut_from(MARGIN), top + PADDING);
        let pen = Pen { size: BODY, color: RED };
        self.builder.write(&last_parts(place), Vec2::new(MARGIN, y + ROW / 2.0), pen, fit);
        let message = self.builder.labels.get(message, BODY, self.wrapped());
        self.builder.place(message, Vec2::new(MARGIN, y + ROW + 2.0), Anchor::TopLeft, TEXT);
        if let Some(code) = code {
            self.builder.write(
                code,
                Vec2::new(MARGIN, top + height - PADDING - ROW / 2.0),
                QUIET,
                fit,
            );
        }
    }

    fn name_fit(&self) -> Fit {
        self.cut_from(self.right / 2.0)
    }

    fn value_column(&mut self, name: &str) -> f64 {
        let name = self.builder.labels.get(name, BODY, self.name_fit());
        MARGIN + NAME_COLUMN.max(name.size().x.round() + 10.0)
    }

    /// Where the value begins, and its lines.
    fn printed(&mut self, name: &str, value: &str) -> (f64, Text) {
        let x = self.value_column(name);
        (x, self.builder.labels.get(value, BODY, Fit::Wrap((self.right - x) as u32)))
    }

    fn cut_from(&self, x: f64) -> Fit {
        Fit::Cut((self.right - x) as u32)
    }

    fn wrapped(&self) -> Fit {
        Fit::Wrap((self.right - MARGIN) as u32)
    }
}

/// The end of a path is the part that must not be cut off.
fn last_parts(path: &str) -> String {
    let cut = path.rmatch_indices(['/', '\\']).nth(2);
    cut.map_or(path.to_owned(), |(index, _)| format!("…{}", &path[index..]))
}

//! A contact sheet: evenly spaced frames in rows, each above its label.

use std::io;

use image::{Rgba, RgbaImage};

use super::clip::Clip;
use super::report::seconds_text;
use super::{Sink, Written};
use crate::files::TemporaryFile;
use crate::limits::MAX_SIDE;
use crate::render::write_png;
use crate::scene::{Kind, Prop, Scene};
use crate::value::{Color, Paint, Vec2, hex};
use crate::{Error, Renderer, Result, Run};

/// At a scale of 1, tiles shrink until a row of them is at most this wide and a column this high.
const FITTED_SIDE: f64 = 1920.0;
const GAP: u32 = 8;
const LABEL_WIDTH: u32 = 150;
const LABEL_HEIGHT: u32 = 22;
const FONT_SIZE: f64 = 13.0;
const MAT: Color = hex("#30343c");
const INK: Color = hex("#f0f0f0");

struct Layout {
    /// The frame that labels count from.
    origin: u64,
    first: u64,
    frames: u64,
    fps: u32,
    tiles: u64,
    columns: u64,
    scale: f64,
    tile: [u32; 2],
    size: [u32; 2],
}

impl Layout {
    /// No frame is shown twice, so a short clip has fewer tiles than asked.
    fn new(clip: &Clip, tiles: u32) -> Result<Self> {
        let (run, tiles) = (&clip.run, clip.frames.min(tiles.into()));
        let columns = (tiles - 1).isqrt() + 1;
        let canvas = [run.scene().width(), run.scene().height()].map(f64::from);
        let scale =
            clip.scale * (FITTED_SIDE / (columns as f64 * canvas[0].max(canvas[1]))).min(1.0);
        let tile = canvas.map(|side| ((side * scale).round() as u32).max(1));
        let [across, down] = pitch(tile);
        let size =
            [columns * across, tiles.div_ceil(columns) * down].map(|side| side + u64::from(GAP));
        if size.iter().any(|&side| side > MAX_SIDE.into()) {
            return Err(Error::limit(format!(
                "a sheet of {tiles} frames is {}×{}, but a side can be at most {MAX_SIDE} pixels; take fewer frames or a smaller scale",
                size[0], size[1]
            )));
        }
        let (first, frames, size) = (run.frame(), clip.frames, size.map(|side| side as u32));
        Ok(Self {
            origin: run.first_frame(),
            first,
            frames,
            fps: run.fps(),
            tiles,
            columns,
            scale,
            tile,
            size,
        })
    }

    /// The first tile has the first frame, and the last tile the last.
    fn frame_of(&self, tile: u64) -> u64 {
        let gaps = (self.tiles - 1).max(1);
        self.first + (tile * (self.frames - 1) + gaps / 2) / gaps
    }

    /// The top left corner of a tile.
    fn corner(&self, tile: u64) -> [u32; 2] {
        let [across, down] = pitch(self.tile);
        let inset = LABEL_WIDTH.saturating_sub(self.tile[0]) / 2;
        let [left, top] = [tile % self.columns * across, tile / self.columns * down];
        [GAP + inset + left as u32, GAP + top as u32]
    }

    /// The sheet with its labels, before any tile.
    fn backdrop(&self) -> Result<RgbaImage> {
        let mut scene = Scene::new(self.size[0], self.size[1], MAT);
        for tile in 0..self.tiles {
            let (frame, [left, top]) = (self.frame_of(tile), self.corner(tile));
            let frame = frame - self.origin;
            let seconds = seconds_text(frame as f64 / f64::from(self.fps));
            let center = (left + self.tile[0] / 2, top + self.tile[1] + LABEL_HEIGHT / 2 + 2);
            let label = scene.create(Kind::Text);
            scene.set(label, Prop::Text, format!("{seconds}  ·  frame {frame}").into())?;
            scene.set(label, Prop::FontSize, FONT_SIZE.into())?;
            scene.set(label, Prop::Fill, Paint::from(INK).into())?;
            scene.set(label, Prop::Pos, Vec2::from(center).into())?;
            scene.attach(label)?;
        }
        Ok(Renderer::new().draw(&scene).to_image())
    }
}

/// From one tile to the next, across and down.
fn pitch([width, height]: [u32; 2]) -> [u64; 2] {
    [width.max(LABEL_WIDTH) + GAP, height + LABEL_HEIGHT + GAP].map(u64::from)
}

pub(super) struct Sheet<'a> {
    file: &'a mut TemporaryFile,
    layout: Layout,
    renderer: Renderer,
    picture: RgbaImage,
    placed: u64,
}

impl<'a> Sheet<'a> {
    pub fn new(file: &'a mut TemporaryFile, clip: &Clip, tiles: u32) -> Result<Self> {
        let layout = Layout::new(clip, tiles)?;
        let renderer = Renderer::new().scale(layout.scale);
        Ok(Self { file, renderer, picture: layout.backdrop()?, layout, placed: 0 })
    }
}

impl Sink for Sheet<'_> {
    fn add(&mut self, run: &Run) -> io::Result<()> {
        if self.placed == self.layout.tiles || run.frame() != self.layout.frame_of(self.placed) {
            return Ok(());
        }
        let (frame, [left, top]) =
            (self.renderer.draw(run.picture()), self.layout.corner(self.placed));
        for (y, row) in (top..).zip(frame.pixels().chunks(frame.width() as usize)) {
            for (x, pixel) in (left..).zip(row) {
                let [_, red, green, blue] = pixel.to_be_bytes();
                self.picture.put_pixel(x, y, Rgba([red, green, blue, u8::MAX]));
            }
        }
        self.placed += 1;
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<Written> {
        write_png(&self.picture, &mut self.file)?;
        Ok(Written { frames: self.placed, size: Some(self.layout.size) })
    }
}

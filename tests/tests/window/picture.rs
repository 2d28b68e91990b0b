use std::ops::Range;
use std::path::Path;

pub const RED: u32 = 0xff0000;
pub const LIME: u32 = 0x00ff00;
pub const BLUE: u32 = 0x0000ff;
pub const YELLOW: u32 = 0xffff00;
pub const WHITE: u32 = 0xffffff;

/// Pixels as `0xRRGGBB`.
#[derive(Clone, PartialEq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pixels: Vec<u32>,
}

impl Picture {
    pub fn painted(width: usize, height: usize, paint: impl Fn(usize, usize) -> u32) -> Self {
        let pixels = (0..width * height).map(|index| paint(index % width, index / width)).collect();
        Self { width, height, pixels }
    }

    pub fn open(path: &Path) -> Self {
        let image = image::open(path).unwrap().into_rgb8();
        Self::painted(image.width() as usize, image.height() as usize, |x, y| {
            let [red, green, blue] = image.get_pixel(x as u32, y as u32).0;
            u32::from_be_bytes([0, red, green, blue])
        })
    }

    pub fn save(&self, path: &Path) {
        let image = image::RgbImage::from_fn(self.width as u32, self.height as u32, |x, y| {
            let [_, red, green, blue] = self.at(x as usize, y as usize).to_be_bytes();
            image::Rgb([red, green, blue])
        });
        image.save(path).unwrap();
    }

    pub fn at(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x]
    }

    /// The columns and rows that a colour spans.
    pub fn extent(&self, color: u32) -> Option<[Range<usize>; 2]> {
        let places = || (0..self.pixels.len()).filter(|&index| self.pixels[index] == color);
        let columns = || places().map(|index| index % self.width);
        let rows = places().next()? / self.width..places().next_back()? / self.width + 1;
        Some([columns().min()?..columns().max()? + 1, rows])
    }

    /// How many columns a colour spans.
    pub fn length(&self, color: u32) -> usize {
        self.extent(color).map_or(0, |[columns, _]| columns.len())
    }
}

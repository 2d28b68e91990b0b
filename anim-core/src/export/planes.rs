//! A frame as video encoders take it: BT.709 in the limited range, with colour at half the resolution.
//!
//! ffmpeg would convert every pixel of every frame, from over twice as many bytes in its pipe.

use crate::value::Color;
use crate::{Frame, Region};

const KR: f32 = 0.2126;
const KB: f32 = 0.0722;
const KG: f32 = 1.0 - KR - KB;

/// Y, then Cb and Cr, then alpha if it is kept.
pub(super) struct Planes {
    bytes: Vec<u8>,
    /// Even, as the colour planes are half as wide and high.
    size: [usize; 2],
    keeps_alpha: bool,
}

impl Planes {
    pub fn new(size: [u32; 2], keeps_alpha: bool) -> Self {
        let size @ [width, height] = size.map(|side| side.next_multiple_of(2) as usize);
        let quarters = if keeps_alpha { 10 } else { 6 };
        Self { bytes: vec![0; width * height / 4 * quarters], size, keeps_alpha }
    }

    pub fn size(&self) -> [u32; 2] {
        self.size.map(|side| side as u32)
    }

    /// ffmpeg's name for it.
    pub fn format(&self) -> &'static str {
        if self.keeps_alpha { "yuva420p" } else { "yuv420p" }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn update(&mut self, frame: &Frame, changed: Region) {
        let [width, height] = self.size;
        let (lumas, rest) = self.bytes.split_at_mut(width * height);
        let (blues, rest) = rest.split_at_mut(width * height / 4);
        let (reds, alphas) = rest.split_at_mut(width * height / 4);
        let halves = changed.columns().start / 2..changed.columns().end.div_ceil(2);
        let columns = 2 * halves.start..2 * halves.end;
        let mut pair = [vec![0; columns.len()], vec![0; columns.len()]];
        for half in changed.rows().start / 2..changed.rows().end.div_ceil(2) {
            for (row, y) in pair.iter_mut().zip(2 * half..) {
                read_row(frame, [columns.start, y], self.keeps_alpha, row);
                for (luma, &pixel) in lumas[y * width..][columns.clone()].iter_mut().zip(&*row) {
                    *luma = to_luma(pixel);
                }
                if self.keeps_alpha {
                    for (alpha, pixel) in alphas[y * width..][columns.clone()].iter_mut().zip(&*row)
                    {
                        *alpha = (pixel >> 24) as u8;
                    }
                }
            }
            let [blues, reds] =
                [&mut *blues, reds].map(|plane| &mut plane[half * width / 2..][halves.clone()]);
            let squares = pair[0].as_chunks().0.iter().zip(pair[1].as_chunks().0);
            for ((blue, red), (&[a, b], &[c, d])) in blues.iter_mut().zip(reds).zip(squares) {
                [*blue, *red] = to_chroma([a, b, c, d]);
            }
        }
    }
}

/// As `0xAARRGGBB`. A pixel of padding repeats the last one, where a black one would show as a line.
fn read_row(frame: &Frame, [left, y]: [usize; 2], keeps_alpha: bool, row: &mut [u32]) {
    let (width, y) = (frame.width() as usize, y.min(frame.height() as usize - 1));
    let count = row.len().min(width - left);
    if keeps_alpha {
        for (pixel, x) in row[..count].iter_mut().zip(left..) {
            let Color { r, g, b, a } = frame.pixel(x as u32, y as u32);
            *pixel = u32::from_be_bytes([a, r, g, b]);
        }
    } else {
        row[..count].copy_from_slice(&frame.pixels()[y * width + left..][..count]);
    }
    row[row.len() - 1] = row[count - 1];
}

/// With 15 bits after the point, which lets a processor multiply pairs of them at once.
const fn fixed(weights: [f32; 3], scale: f32) -> [i32; 3] {
    let scale = scale / 255.0 * 32768.0;
    [(weights[0] * scale) as i32, (weights[1] * scale) as i32, (weights[2] * scale) as i32]
}

fn to_luma(pixel: u32) -> u8 {
    const WEIGHTS: [i32; 3] = fixed([KR, KG, KB], 219.0);
    let [r, g, b] = [pixel >> 16, pixel >> 8, pixel].map(|channel| (channel & 0xff) as i32);
    (16 + ((WEIGHTS[0] * r + WEIGHTS[1] * g + WEIGHTS[2] * b + (1 << 14)) >> 15)) as u8
}

/// Cb and Cr of the mean.
fn to_chroma([a, b, c, d]: [u32; 4]) -> [u8; 2] {
    const BLUE: [i32; 3] = fixed([-KR, -KG, 1.0 - KB], 112.0 / (1.0 - KB));
    const RED: [i32; 3] = fixed([1.0 - KR, -KG, -KB], 112.0 / (1.0 - KR));
    let sum = |mask: u32| ((a & mask) + (b & mask) + (c & mask) + (d & mask)) as i32;
    let (r, g, b) = (sum(0xff_00ff) >> 16, sum(0xff00) >> 8, sum(0xff_00ff) & 0xffff);
    let weighed =
        |by: [i32; 3]| (128 + ((by[0] * r + by[1] * g + by[2] * b + (1 << 16)) >> 17)) as u8;
    [weighed(BLUE), weighed(RED)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colour_bars_have_the_codes_of_bt_709() {
        for (color, codes) in [
            (0xff_ffff, [235, 128, 128]),
            (0xff_ff00, [219, 16, 138]),
            (0x00_ffff, [188, 154, 16]),
            (0x00_ff00, [173, 42, 26]),
            (0xff_00ff, [78, 214, 230]),
            (0xff_0000, [63, 102, 240]),
            (0x00_00ff, [32, 240, 118]),
            (0x00_0000, [16, 128, 128]),
        ] {
            let [blue, red] = to_chroma([color; 4]);
            assert_eq!([to_luma(color), blue, red], codes, "{color:06x}");
        }
    }
}

//! Reading files back, with decoders that share no code with the encoders.

use std::fs;
use std::path::Path;

use gift::block::DisposalMethod;
use image::{Rgba, RgbaImage, imageops};
use zune_png::zune_core::bytestream::ZCursor;
use zune_png::{BlendOp, DisposeOp, PngDecoder};

/// One frame of a file, as a viewer shows it.
pub struct Shown {
    pub picture: RgbaImage,
    pub seconds: f64,
    /// How many pixels the file stores for it.
    pub stored: usize,
}

pub fn png(path: impl AsRef<Path>) -> RgbaImage {
    let mut decoder = PngDecoder::new(ZCursor::new(fs::read(path).unwrap()));
    let bytes = decoder.decode_raw().unwrap();
    let (width, height) = decoder.dimensions().unwrap();
    picture_of(&bytes, width, height)
}

fn picture_of(bytes: &[u8], width: usize, height: usize) -> RgbaImage {
    let pixels = bytes.chunks(bytes.len() / (width * height));
    let rgba = pixels.flat_map(|own| [own[0], own[1], own[2], *own.get(3).unwrap_or(&255)]);
    RgbaImage::from_raw(width as u32, height as u32, rgba.collect()).unwrap()
}

/// Fails unless it loops for ever.
pub fn apng(path: impl AsRef<Path>) -> Vec<Shown> {
    let bytes = fs::read(path).unwrap();
    let control = bytes.windows(4).position(|name| name == b"acTL").unwrap() + 4;
    let word = |at: usize| u32::from_be_bytes(bytes[at..at + 4].try_into().unwrap());
    let (count, plays) = (word(control), word(control + 4));
    assert_eq!(plays, 0);
    let mut decoder = PngDecoder::new(ZCursor::new(&bytes));
    decoder.decode_headers().unwrap();
    let (width, height) = decoder.dimensions().unwrap();
    let (mut screen, mut frames) = (RgbaImage::new(width as u32, height as u32), Vec::new());
    while decoder.more_frames() {
        decoder.decode_headers().unwrap();
        let info = decoder.frame_info().unwrap();
        assert!(matches!((info.blend_op, info.dispose_op), (BlendOp::Source, DisposeOp::None)));
        let patch = picture_of(&decoder.decode_raw().unwrap(), info.width, info.height);
        imageops::replace(&mut screen, &patch, info.x_offset as i64, info.y_offset as i64);
        let seconds = f64::from(info.delay_num) / f64::from(info.delay_denom);
        frames.push(Shown { picture: screen.clone(), seconds, stored: info.width * info.height });
    }
    assert_eq!(frames.len(), count as usize);
    frames
}

/// Fails unless it loops for ever, and comes round to its first frame on a screen that is not
/// cleared in between.
pub fn gif(path: impl AsRef<Path>) -> Vec<Shown> {
    let mut decoder = gift::Decoder::new(fs::File::open(path).unwrap()).into_frames();
    let preamble = decoder.preamble().unwrap().unwrap();
    assert_eq!(preamble.loop_count_ext.as_ref().unwrap().loop_count(), Some(0));
    let mut screen =
        RgbaImage::new(preamble.screen_width().into(), preamble.screen_height().into());
    let shared = preamble.global_color_table.as_ref().unwrap().colors();
    let images: Vec<_> = decoder.map(Result::unwrap).collect();
    let mut frames = Vec::new();
    for image in images.iter().chain(&images[..1]) {
        let colors = image.local_color_table.as_ref().map_or(shared, |own| own.colors());
        let [left, top, width] = [image.left(), image.top(), image.width()].map(u32::from);
        let (indices, clear) = (image.image_data.data(), image.transparent_color());
        let places = || (0..indices.len() as u32).map(|at| (left + at % width, top + at / width));
        for ((x, y), &index) in places().zip(indices).filter(|(_, index)| Some(**index) != clear) {
            let color = &colors[3 * usize::from(index)..];
            screen.put_pixel(x, y, Rgba([color[0], color[1], color[2], 255]));
        }
        let seconds = f64::from(image.graphic_control_ext.unwrap().delay_time_cs()) / 100.0;
        frames.push(Shown { picture: screen.clone(), seconds, stored: indices.len() });
        match image.disposal_method() {
            DisposalMethod::Keep => {}
            DisposalMethod::Background => {
                places().for_each(|(x, y)| screen.put_pixel(x, y, Rgba([0; 4])));
            }
            other => panic!("{other:?}"),
        }
    }
    let again = frames.pop().unwrap();
    assert!(again.picture == frames[0].picture, "the last frame shows through the first");
    frames
}

/// The picture that is up at each step of `1 / fps` seconds.
pub fn at_rate(frames: &[Shown], fps: f64) -> Vec<&RgbaImage> {
    let held = |frame: &Shown| (frame.seconds * fps).round() as usize;
    frames.iter().flat_map(|frame| std::iter::repeat_n(&frame.picture, held(frame))).collect()
}

/// What a GIF can keep of a picture's alpha.
pub fn solid_or_clear(picture: &RgbaImage) -> RgbaImage {
    let mut picture = picture.clone();
    for Rgba(pixel) in picture.pixels_mut() {
        *pixel = if pixel[3] < 128 { [0; 4] } else { [pixel[0], pixel[1], pixel[2], 255] };
    }
    picture
}

pub fn trace(path: impl AsRef<Path>) -> Vec<serde_json::Value> {
    let text = fs::read_to_string(path).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

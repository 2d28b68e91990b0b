//! Decoding the formats of images.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::Orientation;
use image::{
    AnimationDecoder, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits,
};

use super::bitmap::Bitmap;
use crate::limits::{MAX_ANIMATED_PIXELS, MAX_SIDE};
use crate::{Error, Result};

pub(super) fn decode(bytes: &[u8]) -> Result<Bitmap> {
    match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Bmp)) => still(bytes, format),
        Ok(ImageFormat::Jpeg) => {
            super::jpeg::check(bytes).and_then(|()| still(bytes, ImageFormat::Jpeg))
        }
        Ok(ImageFormat::Gif) => animated(GifDecoder::new(Cursor::new(bytes)).map_err(damaged)?),
        Ok(ImageFormat::WebP) => match WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)? {
            decoder if decoder.has_animation() => animated(decoder),
            _ => still(bytes, ImageFormat::WebP),
        },
        _ if bytes.windows(4).take(4096).any(|start| start == b"<svg") => {
            Err(Error::file("it is an SVG file, which `svg { source: … }` shows"))
        }
        _ => Err(Error::file("it is not a PNG or a JPEG, nor a WebP, a GIF or a BMP")),
    }
}

fn damaged(cause: ImageError) -> Error {
    Error::file(format!("it is damaged ({})", cause.to_string().trim()))
}

fn checked_size(decoder: &impl ImageDecoder) -> Result<[usize; 2]> {
    let (width, height) = decoder.dimensions();
    if !(1..=MAX_SIDE).contains(&width) || !(1..=MAX_SIDE).contains(&height) {
        return Err(Error::limit(format!(
            "it is {width}×{height} pixels, but a side must be from 1 to {MAX_SIDE}"
        )));
    }
    Ok([width as usize, height as usize])
}

fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.max_alloc = Some(9 * u64::from(MAX_SIDE).pow(2));
    limits
}

fn still(bytes: &[u8], format: ImageFormat) -> Result<Bitmap> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits());
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    checked_size(&decoder)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    let (width, height) = (image.width() as usize, image.height() as usize);
    Ok(Bitmap::from_rgba(width, height, image.into_rgba8().into_raw()))
}

fn animated<'a>(mut decoder: impl ImageDecoder + AnimationDecoder<'a>) -> Result<Bitmap> {
    let [width, height] = checked_size(&decoder)?;
    let too_large = || {
        Error::limit(format!(
            "its frames of {width}×{height} have more than {MAX_ANIMATED_PIXELS} pixels in all"
        ))
    };
    let most_frames = MAX_ANIMATED_PIXELS / (width * height);
    if most_frames == 0 {
        return Err(too_large());
    }
    decoder.set_limits(limits()).map_err(damaged)?;
    let mut bytes = Vec::new();
    for (index, frame) in decoder.into_frames().enumerate() {
        if index == most_frames {
            return Err(too_large());
        }
        bytes.extend_from_slice(frame.map_err(damaged)?.buffer());
    }
    if bytes.is_empty() {
        return Err(Error::file("it is damaged (it has no frames)"));
    }
    Ok(Bitmap::from_rgba(width, height, bytes))
}

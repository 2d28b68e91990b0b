//! What is written here is read back by other crates.

use image::{ImageEncoder, Rgba, RgbaImage};
use miniz_oxide::inflate::decompress_to_vec_zlib;
use proptest::collection::vec;
use proptest::prelude::*;

use super::deflate::zlib;
use super::huffman::Code;
use super::write_png;

fn png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_png(image, &mut bytes).unwrap();
    bytes
}

fn noise(count: usize) -> Vec<u8> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    std::iter::successors(Some(7), next).map(|state| (state >> 56) as u8).take(count).collect()
}

proptest! {
    #[test]
    fn repeats_of_any_length_and_period_inflate_again(
        parts in vec((vec(prop_oneof![0..3u8, any::<u8>()], 1..40), 1..700usize), 0..30)
    ) {
        let data: Vec<u8> =
            parts.iter().flat_map(|(part, length)| part.iter().copied().cycle().take(*length)).collect();
        prop_assert_eq!(decompress_to_vec_zlib(&zlib(&data)).unwrap(), data);
    }

    #[test]
    fn any_picture_decodes_to_itself(
        (width, height) in (1..40u32, 1..12u32),
        bytes in vec(prop_oneof![any::<u8>(), 120..136u8], 1..2000),
        slopes in any::<[u8; 2]>(),
        is_opaque: bool,
    ) {
        let mut bytes = bytes.into_iter().cycle();
        let image = RgbaImage::from_fn(width, height, |x, y| {
            let ramp = (x * u32::from(slopes[0]) + y * u32::from(slopes[1])) as u8;
            let [r, g, b, a] = [(); 4].map(|()| bytes.next().unwrap().wrapping_add(ramp));
            Rgba([r, g, b, if is_opaque { 255 } else { a }])
        });
        prop_assert_eq!(image::load_from_memory(&png(&image)).unwrap().into_rgba8(), image);
    }
}

#[test]
fn blocks_and_the_window_end_anywhere() {
    for length in [0, 1, 32_766, 32_767, 32_768, 32_769, 70_000] {
        for data in [noise(length), noise(length).repeat(2), vec![255; length]] {
            assert!(decompress_to_vec_zlib(&zlib(&data)).unwrap() == data, "{length}");
        }
    }
    assert!(zlib(&noise(30_000).repeat(2)).len() < 31_000);
}

#[test]
fn a_code_that_would_be_too_deep_is_flattened_and_stays_complete() {
    let doubling: Vec<u32> = (0..19).map(|power| 1 << power).collect();
    for longest in [7, 15] {
        let lengths = Code::fitting(&doubling, longest).lengths;
        assert!(lengths.iter().all(|length| (1..=longest).contains(length)));
        assert_eq!(lengths.iter().map(|length| 1u32 << (15 - length)).sum::<u32>(), 1 << 15);
    }
}

#[test]
fn a_drawing_is_about_as_small_as_the_png_crate_makes_it() {
    let rings = RgbaImage::from_fn(400, 300, |x, y| {
        let distance = (f64::from(x) - 170.3).hypot(f64::from(y) - 140.8);
        let cover = ((distance % 60.0 - 30.0).abs() - 20.0).clamp(0.0, 1.0);
        Rgba([(cover * 200.0) as u8, 90, 255 - (cover * 255.0) as u8, 254])
    });
    let mut theirs = Vec::new();
    use image::codecs::png::{CompressionType, FilterType, PngEncoder};
    PngEncoder::new_with_quality(&mut theirs, CompressionType::Default, FilterType::Adaptive)
        .write_image(&rings, 400, 300, image::ExtendedColorType::Rgba8)
        .unwrap();
    let ours = png(&rings).len();
    assert!(ours * 10 < theirs.len() * 11, "{ours} against {}", theirs.len());
}

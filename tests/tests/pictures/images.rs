use std::io::Cursor;

use anim_core::prelude::*;
use anim_core::testing::TestRun;
use anim_core::{ErrorKind, prop};
use image::codecs::gif::GifEncoder;
use image::{ImageFormat, Rgba, RgbaImage};
use tests::failure;

use crate::kit::{assert_exports, frame_at};

fn encoded(format: ImageFormat) -> Vec<u8> {
    let picture = RgbaImage::from_fn(40, 2, |x, y| Rgba([x as u8 * 6, y as u8 * 200, 7, 255]));
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn shown(bytes: Vec<u8>) -> Animation {
    animation! { add image { source: bytes, anchor: Anchor::TopLeft }; }
}

#[test]
fn webp_bmp_and_gif_load_and_half_of_one_is_refused() {
    for format in [ImageFormat::WebP, ImageFormat::Bmp, ImageFormat::Gif] {
        let bytes = encoded(format);
        let frame = frame_at(&shown(bytes.clone()), 0.0);
        assert_eq!(
            [frame.pixel(3, 0), frame.pixel(39, 1)],
            [hex("#120007"), hex("#eac807")],
            "{format:?}"
        );
        let error = failure(&shown(bytes[..bytes.len() * 2 / 3].to_vec()));
        assert!(error.message().contains("damaged"), "{format:?}: {error}");
    }
    assert!(failure(&shown(b"<svg/>".to_vec())).message().contains("`svg { source: … }`"));
}

#[test]
fn the_frames_of_a_gif_are_its_frame() {
    let mut bytes = Vec::new();
    let colors = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
    let frames = colors.map(|color| image::Frame::new(RgbaImage::from_pixel(4, 6, Rgba(color))));
    GifEncoder::new(&mut bytes).encode_frames(frames).unwrap();
    let mut run = TestRun::new(&animation! {
        let flag = image { source: bytes, pos: (50, 50), width: 40 };
        bind flag.frame = time;
        wait 4s;
    });
    let flag = run.shape("flag");
    assert_eq!((flag.property(prop::FRAME_COUNT), flag.property(prop::HEIGHT)), (3.0, 60.0));
    for (seconds, color) in [(0.0, RED), (1.5, LIME), (2.0, BLUE), (3.0, RED)] {
        let frame = run.run_to(seconds).draw();
        assert_eq!([frame.pixel(50, 20), frame.pixel(50, 79)], [color; 2]);
    }
}

#[test]
fn a_gif_that_is_too_large_in_all_is_refused() {
    let mut bytes = encoded(ImageFormat::Gif);
    bytes[6..10].copy_from_slice(&[0, 0x40, 0, 0x40]);
    assert_eq!(failure(&shown(bytes)).kind(), ErrorKind::Limit);
}

#[test]
fn pixels_are_a_source_that_can_be_bound() {
    let story = animation! {
        let level = 0;
        let map = image { source: Pixels::from_fn(1, 1, |_x, _y| BLACK), anchor: Anchor::TopLeft, scale: 10, smooth: false };
        bind map.source = Pixels::from_fn(8, 4, |x, y| rgb(10 * x + level, 20 * y, 0));
        tween level to 100 over 1s;
    };
    assert_eq!(frame_at(&story, 0.5).pixel(75, 35), rgb(120.0, 60.0, 0.0));
    assert_exports(&story);
    let empty = failure(&animation! { add image { source: Pixels::from_fn(0, 4, |_x, _y| RED) }; });
    assert!(empty.message().contains("0×4 pixels"), "{empty}");
}

#[test]
fn a_source_is_anything_that_can_be_loaded() {
    let font = Source::from_path("../anim-core/fonts/Inter-Regular.otf");
    let named = frame_at(&animation! { add text { text: "Ag", pos: (50, 50), font: font }; }, 0.0);
    assert_eq!(named, frame_at(&animation! { add text { text: "Ag", pos: (50, 50) }; }, 0.0));
    let pixels = Source::from(Pixels::from_fn(2, 2, |_, _| RED));
    assert!(
        failure(&animation! { add text { font: pixels }; }).message().contains("only an `image`")
    );
}

#[test]
fn a_tint_multiplies_and_tweens() {
    let story = animation! {
        canvas { size: (40, 40), background: BLACK, color_space: ColorSpace::Srgb }
        let swatch = image { source: Pixels::from_fn(20, 20, |_x, _y| rgb(200, 100, 50)), pos: (20, 20), tint: rgba(255, 51, 0, 0.5) };
        tween swatch.tint to WHITE over 1s;
    };
    let [start, end] = [0.0, 1.0].map(|at| frame_at(&story, at).pixel(20, 20));
    assert!(start.r.abs_diff(100) <= 1 && (start.g, start.b) == (10, 0), "{start}");
    assert_eq!(end, hex("#c86432"));
    assert_exports(&story);
}

use anim_core::prelude::*;
use anim_core::{ErrorKind, Export};
use image::{RgbaImage, imageops};

use crate::samples::{slide, square_in};
use crate::{Scratch, assert_mentions, decode, drawn};

/// The tiles of a sheet of [`slide`] on yellow, in reading order, each with the strip below it.
fn tiles(export: Export, (width, height): (u32, u32)) -> Vec<[RgbaImage; 2]> {
    let scratch = Scratch::new();
    let exported = export.save(scratch.path("sheet.png")).unwrap();
    let sheet = decode::png(exported.path());
    assert_eq!(exported.width().zip(exported.height()), Some(sheet.dimensions()));
    let is_mat = |x, y| sheet.get_pixel(x, y) == sheet.get_pixel(0, 0);
    let corners = sheet.enumerate_pixels().filter(|&(x, y, pixel)| {
        pixel.0 == [255, 255, 0, 255] && is_mat(x - 1, y) && is_mat(x, y - 1)
    });
    let part = |x, y, height| imageops::crop_imm(&sheet, x, y, width, height).to_image();
    let tiles: Vec<_> =
        corners.map(|(x, y, _)| [part(x, y, height), part(x, y + height, 20)]).collect();
    assert_eq!(exported.frames(), tiles.len() as u64);
    tiles
}

fn squares(export: Export) -> Vec<u32> {
    tiles(export, (80, 30)).iter().map(|[tile, _]| square_in(tile)).collect()
}

#[test]
fn tiles_are_evenly_spaced_from_the_first_frame_to_the_last() {
    let (fast, slow) = (slide(60, YELLOW), slide(2, YELLOW));
    assert_eq!(squares(Export::new(&fast).sheet(7)), [0, 10, 20, 30, 40, 50, 60]);
    assert_eq!(squares(Export::new(&fast).at(0.5).duration(0.35).sheet(3)), [30, 40, 50]);
    assert_eq!(squares(Export::new(&fast).sheet(1)), [0]);
    assert_eq!(squares(Export::new(&slow).sheet(u32::MAX)), [0, 30, 60]);
}

#[test]
fn each_tile_is_labelled_with_its_time_and_frame_and_follows_the_scale() {
    let tiles = tiles(Export::new(&slide(60, YELLOW)).sheet(3).scale(2.0), (160, 60));
    assert_eq!(Vec::from_iter(tiles.iter().map(|[tile, _]| square_in(tile))), [0, 60, 120]);
    for ([_, label], (seconds, frame)) in tiles.iter().zip([(0.0, 0), (0.5, 30), (1.0, 60)]) {
        let written = drawn(&animation! {
            canvas { size: (160, 20), background: hex("#30343c") }
            add text { text: format!("{seconds} s  ·  frame {frame}"), font_size: 13, pos: (80, 13), fill: hex("#f0f0f0") };
        });
        let mut channels = label.iter().zip(written[0].iter());
        assert!(channels.all(|(one, other)| one.abs_diff(*other) <= 1), "frame {frame}");
    }
}

#[test]
fn a_sheet_that_is_too_large_is_refused() {
    let scratch = Scratch::new();
    let slide = slide(60, WHITE);
    let error =
        Export::new(&slide).sheet(9).scale(100.0).save(scratch.path("big.png")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_mentions(error, &["9 frames", "16384"]);
    assert!(scratch.names("").is_empty());
}

//! A GIF at and past the 256 colours of a palette.

use std::collections::HashSet;

use anim_core::Export;
use anim_core::prelude::*;
use image::{Rgba, RgbaImage, imageops};

use crate::decode::{at_rate, solid_or_clear};
use crate::drawn;
use crate::gif::through_gif;

fn colors_in(picture: &RgbaImage) -> usize {
    picture.pixels().collect::<HashSet<_>>().len()
}

/// Pairs of what was drawn and what the GIF shows.
fn compared(animation: &Animation) -> Vec<(RgbaImage, RgbaImage)> {
    let (frames, drawn) = (through_gif(Export::new(animation)), drawn(animation));
    let shown = at_rate(&frames, 50.0);
    assert_eq!(shown.len(), drawn.len());
    drawn.iter().map(solid_or_clear).zip(shown.into_iter().cloned()).collect()
}

/// The error in the mean of each square of pixels, which is what shows as a band.
fn errors(drawn: &RgbaImage, shown: &RgbaImage, side: u32) -> Vec<f64> {
    let mean = |picture: &RgbaImage, x: u32, y: u32, channel: usize| {
        let square = imageops::crop_imm(picture, x * side, y * side, side, side).to_image();
        square.pixels().map(|pixel| f64::from(pixel[channel])).sum::<f64>() / f64::from(side * side)
    };
    let squares =
        (0..drawn.width() / side).flat_map(|x| (0..drawn.height() / side).map(move |y| (x, y)));
    let errors = squares.flat_map(|(x, y)| {
        [0, 1, 2, 3].map(|channel| (mean(drawn, x, y, channel) - mean(shown, x, y, channel)).abs())
    });
    errors.collect()
}

fn worst_error(drawn: &RgbaImage, shown: &RgbaImage, side: u32) -> f64 {
    errors(drawn, shown, side).into_iter().fold(0.0, f64::max)
}

/// Red grows across it and green down it, so nearly every pixel has a colour of its own.
fn rainbow() -> Command {
    script! {
        let across = Gradient::linear((-48, 0), (48, 0), [rgb(0, 40, 90), rgb(255, 40, 90)]);
        let down = Gradient::linear((0, -32), (0, 32), [TRANSPARENT, rgba(60, 255, 90, 0.6)]);
        add rect { size: (96, 64), pos: (48, 32), fill: across };
        add rect { size: (96, 64), pos: (48, 32), fill: down };
    }
}

#[test]
fn frames_of_just_256_colours_are_exact_though_none_shares_one() {
    for paper in [WHITE, TRANSPARENT] {
        let swatches = animation! {
            canvas { size: (16, 16), fps: 50, background: paper }
            for blue in 0..3 {
                let all = group {};
                for index in blue % 2..256 {
                    let place = (index % 16 + 0.5, floor(index / 16) + 0.5);
                    add rect { parent: all, size: (1, 1), pos: place, fill: rgb(index, 9, blue) };
                }
                wait 20ms;
                remove all;
            }
        };
        let pairs = compared(&swatches);
        assert_eq!(
            Vec::from_iter(pairs.iter().map(|(drawn, _)| colors_in(drawn))),
            [256, 256, 256, 1]
        );
        assert!(pairs.iter().all(|(drawn, shown)| drawn == shown));
    }
}

#[test]
fn a_gradient_bands_less_than_half_as_much_as_with_its_nearest_colours() {
    let (drawn, shown) = &compared(&animation! {
        canvas { size: (192, 128), fps: 50 }
        play rainbow();
        camera.pos = (48, 32);
        camera.zoom = 2;
    })[0];
    let palette = Vec::from_iter(shown.pixels().collect::<HashSet<_>>());
    let nearest = RgbaImage::from_fn(192, 128, |x, y| {
        let [r, g, b, _] = drawn[(x, y)].0.map(i32::from);
        let distance = |own: &&&Rgba<u8>| {
            let (r, g, b) = (r - own.0[0] as i32, g - own.0[1] as i32, b - own.0[2] as i32);
            (r * r + g * g + b * b, own.0)
        };
        **palette.iter().min_by_key(distance).unwrap()
    });
    let [ours, undithered] = [shown, &nearest].map(|own| errors(drawn, own, 4).iter().sum::<f64>());
    assert!(ours < undithered / 2.0, "{ours} against {undithered}");
}

#[test]
fn a_ball_over_a_gradient_leaves_no_flicker_or_trail() {
    let pairs = compared(&animation! {
        canvas { size: (96, 64), fps: 50 }
        play rainbow();
        let ball = circle { radius: 7, pos: (-10, 10), fill: WHITE, velocity: (400, 150) };
        move ball for 300ms;
    });
    let (first_drawn, first_shown) = &pairs[0];
    assert!(colors_in(first_drawn) > 5000);
    for (drawn, shown) in &pairs {
        assert!(worst_error(drawn, shown, 1) <= 24.0);
        let as_at_first =
            drawn.enumerate_pixels().filter(|&(x, y, pixel)| first_drawn[(x, y)] == *pixel);
        assert!(as_at_first.into_iter().all(|(x, y, _)| shown[(x, y)] == first_shown[(x, y)]));
    }
    assert_eq!(pairs[7].1[(46, 31)].0, [255; 4]);
}

#[test]
fn the_palette_follows_a_change_of_scene_and_a_plain_scene_is_exact_again() {
    let pairs = compared(&animation! {
        canvas { size: (96, 64), fps: 50 }
        play rainbow();
        let veil = rect { size: (96, 64), pos: (48, 32), fill: BLUE, opacity: 0 };
        tween veil.opacity to 0.8 over 100ms;
        veil.opacity = 1;
        add circle { pos: (40, 30), fill: YELLOW };
        wait 20ms;
    });
    for (drawn, shown) in &pairs {
        assert!(worst_error(drawn, shown, 8) < 3.0);
    }
    let (drawn, shown) = pairs.last().unwrap();
    assert!(drawn == shown);
}

#[test]
fn many_colours_on_a_transparent_background_leave_no_ghost() {
    let pairs = compared(&animation! {
        canvas { size: (96, 64), fps: 50, background: TRANSPARENT }
        play rainbow();
        camera.rotation = 0.3;
        tween camera.zoom to 0.3 over 100ms;
    });
    for (drawn, shown) in &pairs {
        assert!(colors_in(drawn) > 256);
        assert!(drawn.pixels().zip(shown.pixels()).all(|(drawn, shown)| drawn[3] == shown[3]));
        assert!(worst_error(drawn, shown, 8) < 3.0);
    }
}

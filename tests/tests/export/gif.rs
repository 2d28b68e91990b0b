//! A GIF's timing, patches and transparency.

use anim_core::Export;
use anim_core::prelude::*;

use crate::decode::{self, Shown, at_rate, solid_or_clear};
use crate::samples::{juggle, slide, square_in};
use crate::{Scratch, drawn};

pub fn through_gif(export: Export) -> Vec<Shown> {
    let scratch = Scratch::new();
    let exported = export.save(scratch.path("out.gif")).unwrap();
    let frames = decode::gif(exported.path());
    assert_eq!(exported.frames(), frames.len() as u64);
    frames
}

fn length(frames: &[Shown]) -> f64 {
    frames.iter().map(|frame| frame.seconds).sum()
}

#[test]
fn it_lasts_as_long_as_the_animation_with_no_delay_under_20_ms() {
    for fps in [1, 7, 24, 30, 50, 51, 60, 144, 1000] {
        let slide = slide(fps, WHITE);
        let looped = through_gif(Export::new(&slide).duration(1.0));
        assert!((length(&looped) - 1.0).abs() < 1e-9, "{fps} fps");
        assert_eq!(looped.len() as u32, fps.min(50));
        let whole = through_gif(Export::new(&slide));
        assert!(
            (-1e-9..1.0 / f64::from(fps) + 1e-9).contains(&(length(&whole) - 1.0)),
            "{fps} fps"
        );
        assert!(looped.iter().chain(&whole).all(|frame| frame.seconds >= 0.02));
        assert_eq!(square_in(&whole.last().unwrap().picture), 60, "{fps} fps");
    }
}

#[test]
fn frames_are_dropped_evenly_above_50_fps() {
    let frames = through_gif(Export::new(&slide(60, WHITE)).duration(1.0));
    for (slot, frame) in frames.iter().enumerate() {
        let due = 60.0 * slot as f64 / 50.0;
        assert!((f64::from(square_in(&frame.picture)) - due).abs() <= 0.5, "slot {slot}");
    }
}

#[test]
fn every_frame_is_exact_and_leaves_no_ghost() {
    for paper in [WHITE, TRANSPARENT, rgba(0.0, 90.0, 200.0, 0.2), rgba(0.0, 90.0, 200.0, 0.8)] {
        let juggle = juggle(paper);
        let frames = through_gif(Export::new(&juggle));
        let expected: Vec<_> = drawn(&juggle).iter().map(solid_or_clear).collect();
        assert!(at_rate(&frames, 50.0).into_iter().eq(&expected), "on {paper:?}");
    }
}

#[test]
fn only_what_changed_is_written() {
    let frames = through_gif(Export::new(&slide(30, WHITE)));
    assert!(frames[1..].iter().all(|frame| frame.stored == 12 * 10));
    let pause = animation! {
        canvas { size: (8, 8) }
        wait 2s;
        add rect { pos: (4, 4), size: (2, 2), fill: RED };
        wait 1s;
    };
    let frames = through_gif(Export::new(&pause).duration(3.0));
    assert_eq!(
        Vec::from_iter(frames.iter().map(|own| (own.seconds, own.stored))),
        [(2.0, 64), (1.0, 4)]
    );
}

#[test]
fn a_pause_longer_than_a_delay_can_hold_is_split() {
    let pause = animation! {
        canvas { size: (4, 4), fps: 1, background: TRANSPARENT }
        let dot = rect { pos: (2, 2), size: (2, 2), fill: RED };
        wait 1400s;
        remove dot;
    };
    let frames = through_gif(Export::new(&pause).duration(2000.0));
    assert!((length(&frames) - 1401.0).abs() < 1e-6);
    let alphas: Vec<u8> = frames.iter().map(|frame| frame.picture.get_pixel(2, 2)[3]).collect();
    assert_eq!(alphas, [255, 255, 255, 0]);
}

#[test]
fn a_picture_that_never_changes_is_one_frame() {
    for paper in [WHITE, TRANSPARENT] {
        let blank = animation! { canvas { size: (1, 1), background: paper } };
        let frames = through_gif(Export::new(&blank));
        assert_eq!((frames.len(), frames[0].picture.get_pixel(0, 0)[3]), (1, paper.a));
    }
}

#[test]
fn a_long_one_stays_exact_after_its_shared_palette_is_settled() {
    let blinks = animation! {
        canvas { size: (12, 4), fps: 50 }
        let lamp = rect { size: (4, 4), pos: (2, 2) };
        for step in 0..300 {
            lamp.fill = rgb(step % 250, floor(step / 250) * 90, 7);
            lamp.x = 2 + step % 9;
            wait 20ms;
        }
    };
    assert!(at_rate(&through_gif(Export::new(&blinks)), 50.0).into_iter().eq(&drawn(&blinks)));
}

use anim_core::Frame;
use anim_core::prelude::*;
use anim_core::testing::TestRun;

pub fn frame_at(story: &Animation, seconds: f64) -> Frame {
    TestRun::new(story).run_to(seconds).draw()
}

/// The most that any channel of any pixel differs by.
pub fn difference(one: &Frame, other: &Frame) -> u8 {
    let gaps = one.to_rgba().into_iter().zip(other.to_rgba()).map(|(a, b)| a.abs_diff(b));
    gaps.max().unwrap()
}

/// The area in pixels of what is black on white.
pub fn inked_area(frame: &Frame) -> f64 {
    frame.pixels().iter().map(|pixel| 1.0 - f64::from(pixel & 255) / 255.0).sum()
}

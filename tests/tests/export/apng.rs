use anim_core::Export;
use anim_core::prelude::*;

use crate::samples::{juggle, slide};
use crate::{Scratch, decode, drawn};

#[test]
fn every_frame_is_exact_on_any_background() {
    let scratch = Scratch::new();
    for paper in [WHITE, TRANSPARENT, rgba(0.0, 90.0, 200.0, 0.4)] {
        let juggle = juggle(paper);
        let exported = Export::new(&juggle).save(scratch.path("juggle.apng")).unwrap();
        let frames = decode::apng(exported.path());
        assert_eq!(exported.frames(), frames.len() as u64);
        assert!(frames.into_iter().map(|frame| frame.picture).eq(drawn(&juggle)));
    }
}

#[test]
fn a_frame_lasts_one_step_and_stores_only_what_changed() {
    let scratch = Scratch::new();
    Export::new(&slide(60, WHITE)).duration(1.0).save(scratch.path("slide.apng")).unwrap();
    let frames = decode::apng(scratch.path("slide.apng"));
    assert_eq!(frames.len(), 60);
    assert!(frames.iter().all(|frame| frame.seconds == 1.0 / 60.0));
    assert!(frames[1..].iter().all(|frame| frame.stored == 11 * 10));
}

#[test]
fn a_duration_past_the_end_and_a_lone_frame_make_sound_files() {
    let (scratch, slide) = (Scratch::new(), slide(10, WHITE));
    for (export, count) in
        [(Export::new(&slide).duration(9.0), 11), (Export::new(&slide).at(1.0), 1)]
    {
        export.save(scratch.path("slide.apng")).unwrap();
        assert_eq!(decode::apng(scratch.path("slide.apng")).len(), count);
    }
}

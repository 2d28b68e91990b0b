use anim_core::prelude::*;
use anim_core::testing::TestRun;
use anim_core::{Export, Frame};
use image::RgbaImage;
use tests::oracle::{Errors, compare};
pub use tests::{difference, frame_at, inked_area};

pub fn to_image(frame: &Frame) -> RgbaImage {
    RgbaImage::from_raw(frame.width(), frame.height(), frame.to_rgba()).unwrap()
}

/// The first frame is what resvg makes of these elements, and of the frame's own export.
#[track_caller]
pub fn assert_draws(story: &Animation, elements: &str) {
    assert_draws_within(story, elements, Errors::OF_EDGES);
}

#[track_caller]
pub fn assert_draws_within(story: &Animation, elements: &str, limit: Errors) {
    let run = TestRun::new(story);
    let size = format!(r#"width="{}" height="{}""#, run.scene().width(), run.scene().height());
    let paper = if run.scene().background() == WHITE { "white" } else { "none" };
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size}><rect {size} fill="{paper}"/>{elements}</svg>"#
    );
    let errors = compare(&to_image(&run.draw()), &svg);
    assert!(errors.is_within(limit), "{errors:?}");
    assert_exports_within(story, limit);
}

#[track_caller]
pub fn assert_exports(story: &Animation) {
    assert_exports_within(story, Errors::OF_EDGES);
}

/// Gives the first frame as SVG.
#[track_caller]
pub fn assert_exports_within(story: &Animation, limit: Errors) -> String {
    let scratch = tempfile::tempdir().unwrap();
    let exported = Export::new(story).at(0.0).save(scratch.path().join("first.svg")).unwrap();
    let svg = std::fs::read_to_string(exported.path()).unwrap();
    let errors = compare(&to_image(&frame_at(story, 0.0)), &svg);
    assert!(errors.is_within(limit), "the export has {errors:?}:\n{svg:.4000}");
    svg
}

use anim_core::prelude::*;
use anim_core::testing::{TestRun, assert_frame};

use crate::demo::slides::story;
use crate::{played, shows};

/// The pixels of the pie, which are all that has much colour.
fn area(run: &TestRun) -> f64 {
    let frame = run.draw();
    let is_in_the_pie = |pixel: &&u32| {
        let [_, red, _, blue] = pixel.to_be_bytes();
        red.abs_diff(blue) > 80 || red.max(blue) > 100 && **pixel & 0xff_ff != 0xc0_c0
    };
    frame.pixels()[120 * 960..430 * 960].iter().filter(is_in_the_pie).count() as f64
}

#[test]
fn the_pie_keeps_its_area_however_it_is_cut() {
    let mut run = played(&story(), "slides");
    let is_a_disc = |area: f64| (area / (PI * 130.0 * 130.0) - 1.0).abs() < 0.03;
    run.run_until(|run| shows(run, "Cut it")).run_for(1.0);
    assert!(is_a_disc(area(&run)), "{}", area(&run));
    run.run_until(|run| shows(run, "…and lay")).run_for(1.0);
    assert!(is_a_disc(area(&run)), "{}", area(&run));

    // The file turns the wheel by 1 + 2 + 4 - 1 notches, of two slices each.
    run.run_to_frame(720);
    assert!(shows(&run, "20 slices") && is_a_disc(area(&run)), "{}", area(&run));
    assert_eq!(run.run_to_frame(760).scene_name(), Some("A rectangle"));
    run.run_until(|run| shows(run, "A = ")).run_for(1.0);
    assert_frame!(run, "slides/answer", scale = 0.5);
}

use anim_core::prelude::*;
use anim_core::{Color, Lerp};

/// The hue of HSL, in degrees.
fn hue(color: Color) -> f64 {
    let [r, g, b] = [color.r, color.g, color.b].map(f64::from);
    (3f64.sqrt() * (g - b)).atan2(2.0 * r - g - b).to_degrees()
}

#[test]
fn a_nearly_grey_end_brings_no_hue_of_its_own() {
    for (vivid, greyish) in
        [(RED, hex("#000001")), (ORANGE, hex("#0d1117")), (BLUE, SNOW), (NAVY, IVORY)]
    {
        let grey = Color { r: greyish.g, b: greyish.g, ..greyish };
        let expected = hue(Lerp::lerp(&vivid, &grey, 0.5));
        for middle in [Lerp::lerp(&vivid, &greyish, 0.5), Lerp::lerp(&greyish, &vivid, 0.5)] {
            assert!((hue(middle) - expected).abs() < 12.0, "{vivid:?} to {greyish:?}: {middle:?}");
        }
    }
}

#[test]
fn the_middle_does_not_jump_as_an_end_gains_colour() {
    let middles = (128..=255).map(|blue| Lerp::lerp(&RED, &rgb(128.0, 128.0, blue.into()), 0.5));
    for pair in middles.collect::<Vec<Color>>().windows(2) {
        let [one, next] = [pair[0], pair[1]].map(|color| [color.r, color.g, color.b]);
        assert!(one.iter().zip(next).all(|(one, next)| one.abs_diff(next) <= 4), "{pair:?}");
    }
}

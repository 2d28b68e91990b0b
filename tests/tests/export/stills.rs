use anim_core::prelude::*;
use anim_core::{ErrorKind, Export};

use crate::samples::{endless, juggle, slide, square_in};
use crate::{Scratch, assert_mentions, decode, drawn};

fn still(export: Export) -> image::RgbaImage {
    let scratch = Scratch::new();
    decode::png(export.save(scratch.path("still.png")).unwrap().path())
}

#[test]
fn a_still_is_the_frame_at_the_start_or_else_the_last() {
    let slide = slide(60, WHITE);
    let export = || Export::new(&slide);
    assert_eq!(square_in(&still(export())), 60);
    assert_eq!(square_in(&still(export().at(0.0))), 0);
    assert_eq!(square_in(&still(export().at(0.25))), 15);
    assert_eq!(square_in(&still(export().at(0.251))), 16);
    assert_eq!(square_in(&still(export().at(99.0))), 60);
    assert_eq!(square_in(&still(export().duration(0.5))), 29);
    assert_eq!(square_in(&still(export().at(0.25).duration(0.5))), 15);
}

#[test]
fn a_still_has_the_renderers_pixels_and_alpha() {
    for paper in [WHITE, TRANSPARENT, rgba(0.0, 90.0, 200.0, 0.4)] {
        let juggle = juggle(paper);
        assert!(still(Export::new(&juggle).at(0.1)) == drawn(&juggle)[5]);
    }
}

#[test]
fn a_scale_is_drawn_not_enlarged() {
    let thin = animation! {
        canvas { size: (8, 4) }
        add rect { pos: (2.125, 2), size: (0.25, 4), fill: BLACK };
    };
    let picture = still(Export::new(&thin).scale(4.0));
    assert_eq!(picture.dimensions(), (32, 16));
    assert_eq!([7, 8, 9].map(|x| picture.get_pixel(x, 8)[0]), [255, 0, 255]);
}

#[test]
fn an_endless_animation_has_a_still_at_any_time_but_no_last_one() {
    assert_eq!(still(Export::new(&endless()).at(700.0)).dimensions(), (16, 16));
    let error = Export::new(&endless()).save(Scratch::new().path("last.png")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_mentions(error, &["10 minutes", "--duration"]);
}

#[test]
fn the_summary_tells_of_the_file() {
    let path = Scratch::new();
    let path = path.path("made/on/demand/STILL.PNG");
    let exported = Export::new(&slide(60, WHITE)).at(0.5).scale(0.5).save(&path).unwrap();
    let bytes = path.metadata().unwrap().len();
    assert_eq!((exported.frames(), exported.bytes(), exported.start()), (1, bytes, 0.5));
    assert_eq!(exported.width().zip(exported.height()), Some((40, 15)));
    assert_eq!(exported.to_string(), format!("{}: 1 frame, 40×15, {bytes} bytes", path.display()));
}

#[test]
fn a_frame_saves_itself() {
    let (scratch, juggle) = (Scratch::new(), juggle(TRANSPARENT));
    let run = juggle.start().unwrap();
    Renderer::new().draw(run.scene()).save_png(scratch.path("new/frame.png")).unwrap();
    assert!(decode::png(scratch.path("new/frame.png")) == drawn(&juggle)[0]);
}

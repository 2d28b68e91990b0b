use anim_core::Export;
use anim_core::prelude::*;

use crate::samples::{juggle, slide, square_in};
use crate::{Scratch, decode, drawn};

#[test]
fn a_folder_gets_every_frame() {
    let (scratch, juggle) = (Scratch::new(), juggle(TRANSPARENT));
    let exported = Export::new(&juggle).save(scratch.path("a/b/")).unwrap();
    let names: Vec<String> = (0..=24).map(|number| format!("frame_{number:05}.png")).collect();
    assert_eq!(scratch.names("a/b"), names);
    let paths = names.iter().map(|name| scratch.path("a/b").join(name));
    assert!(paths.clone().map(decode::png).eq(drawn(&juggle)));
    let bytes: u64 = paths.map(|path| path.metadata().unwrap().len()).sum();
    assert_eq!((exported.frames(), exported.bytes()), (25, bytes));
}

#[test]
fn a_duration_leaves_its_end_out_and_numbers_start_at_zero() {
    let (scratch, slide) = (Scratch::new(), slide(60, WHITE));
    let squares = |export: Export| -> Vec<u32> {
        export.save(scratch.path("")).unwrap();
        scratch.names("").iter().map(|name| square_in(&decode::png(scratch.path(name)))).collect()
    };
    assert_eq!(squares(Export::new(&slide).duration(1.0)), Vec::from_iter(0..60));
    assert_eq!(squares(Export::new(&slide).at(0.9).duration(5.0)), Vec::from_iter(54..=60));
    assert_eq!(squares(Export::new(&slide).at(0.1).duration(0.05)), [6, 7, 8]);
    assert_eq!(squares(Export::new(&slide).duration(1e-15)), [0]);
    assert_eq!(scratch.names(""), ["frame_00000.png"]);
}

#[test]
fn a_used_folder_loses_its_stale_frames_and_nothing_else() {
    let scratch = Scratch::new();
    let others =
        ["frame_000007.png", "frame_00007.png.bak", "frame_7.png", "frame_best.png", "notes"];
    for name in others.into_iter().chain(["frame_00000.png", "frame_00002.png", "frame_123456.png"])
    {
        scratch.write(&format!("used/{name}"), "earlier");
    }
    scratch.write("used/frame_00009.png/inner", "earlier");
    Export::new(&slide(1, WHITE)).save(scratch.path("used")).unwrap();
    let mut left =
        [&others[..], &["frame_00000.png", "frame_00001.png", "frame_00009.png"]].concat();
    left.sort();
    assert_eq!(scratch.names("used"), left);
    assert!(others.iter().all(|name| scratch.read(&format!("used/{name}")) == "earlier"));
    assert_eq!(square_in(&decode::png(scratch.path("used/frame_00000.png"))), 0);
}

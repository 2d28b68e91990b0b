use std::path::PathBuf;
use std::process::Command;

use anim_core::Export;
use anim_core::prelude::*;
use resvg::{tiny_skia, usvg};
use tempfile::TempDir;

use crate::decode;

/// A second each of an opaque, a clear and another opaque background, behind a card with a label.
fn story() -> Animation {
    animation! {
        canvas { size: (32, 32), fps: 1, background: RED }
        let card = rect { size: (16, 16), pos: canvas.center, fill: WHITE, opacity: 0.6 };
        add rect { parent: card, size: (4, 4), fill: BLACK };
        wait 1s;
        canvas.background = TRANSPARENT;
        wait 1s;
        canvas.background = BLUE;
        wait 1s;
    }
}

fn saved(folder: &TempDir, export: Export, name: &str) -> PathBuf {
    export.save(folder.path().join(name)).unwrap().path().to_owned()
}

#[test]
fn animated_files_follow_the_background_into_transparency_and_out() {
    let (folder, story) = (TempDir::new().unwrap(), story());
    let saved = |name| saved(&folder, Export::new(&story).duration(3.0), name);
    for frames in [decode::apng(saved("a.apng")), decode::gif(saved("a.gif"))] {
        let corners: Vec<_> = frames.iter().map(|frame| frame.picture[(0, 0)].0).collect();
        assert_eq!(
            (corners[0], corners[1][3], corners[2]),
            ([255, 0, 0, 255], 0, [0, 0, 255, 255])
        );
    }
    let lines = decode::trace(saved("a.jsonl"));
    let backgrounds: Vec<_> = lines.iter().map(|line| &line["background"]).collect();
    assert_eq!(backgrounds, ["#ff0000ff", "#00000000", "#0000ffff"]);
    assert_eq!(lines[0]["names"]["card"]["len"], 1);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_webm_that_starts_opaque_keeps_later_transparency() {
    let (folder, story) = (TempDir::new().unwrap(), story());
    let path = saved(&folder, Export::new(&story).duration(3.0), "a.webm");
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-c:v", "libvpx-vp9", "-i"]).arg(path);
    let pixels = ffmpeg.args(["-f", "rawvideo", "-pix_fmt", "rgba", "-"]).output().unwrap().stdout;
    let is_opaque: Vec<bool> = pixels.chunks(32 * 32 * 4).map(|frame| frame[3] > 127).collect();
    assert_eq!(is_opaque, [true, false, true]);
}

#[test]
fn an_svg_has_the_present_background_and_fades_a_parent_with_its_members() {
    let (folder, story) = (TempDir::new().unwrap(), story());
    let svg = std::fs::read(saved(&folder, Export::new(&story), "a.svg")).unwrap();
    let tree = usvg::Tree::from_data(&svg, &usvg::Options::default(), &usvg::Resolvers::default())
        .unwrap();
    let mut picture = tiny_skia::Pixmap::new(32, 32).unwrap();
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut picture.as_mut());
    for (x, expected) in [(0, [0, 0, 255]), (10, [153, 153, 255]), (16, [0, 0, 102])] {
        let pixel = picture.pixel(x, 16).unwrap();
        assert_eq!([pixel.red(), pixel.green(), pixel.blue()], expected);
    }
}

//! Holds each file of `docs/pictures` to the example that it follows.
//!
//! | In the page | Shows |
//! |---|---|
//! | `![…](pictures/NAME.png)` | the last frame, cropped |
//! | `![…](pictures/NAME.png "At 1.5 s")` | that moment, cropped |
//! | `![…](pictures/NAME.png "9 frames")` | a contact sheet |
//! | `![…](pictures/NAME.gif)` | all of it |
//! | `![…](pictures/NAME.gif "The first 4 s")` | that much |
//!
//! `NAME.input`, if there is one, is played. `ANIM_ACCEPT=NAME`, or `all`, draws a picture again.

use std::io::Cursor;
use std::path::Path;
use std::{env, fs};

use anim_core::testing::TestRun;
use anim_core::{Animation, Export, Recording, RunOptions};
use image::codecs::gif::GifDecoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{AnimationDecoder, Delay, DynamicImage, RgbaImage};

pub const FOLDER: &str = "../docs/pictures";
const MARGIN: u32 = 12;
const GIF_FPS: u32 = 25;
const GIF_SCALE: f64 = 0.625;
const SHEET_SCALE: f64 = 0.4;
const MOST_BYTES: usize = 200_000;

pub trait Pictured {
    fn is_shown_in(&self, file: &str, title: &str);
}

impl Pictured for Animation {
    fn is_shown_in(&self, file: &str, title: &str) {
        let (name, ending) = file.rsplit_once('.').unwrap();
        let path = Path::new(FOLDER).join(file);
        let (mut options, input) = (RunOptions::new().seed(0), path.with_extension("input"));
        if input.exists() {
            options = options.input(Recording::load(input).unwrap());
        }
        let actual = match (ending, title.strip_suffix(" frames")) {
            ("png", Some(count)) => {
                let export = Export::new(self).options(options).scale(SHEET_SCALE);
                saved(export.sheet(count.parse().unwrap()), file)
            }
            ("png", None) => still(self, &options, seconds_in(title, "At ")),
            ("gif", _) => {
                let export = Export::new(self).options(options.fps(GIF_FPS)).scale(GIF_SCALE);
                match seconds_in(title, "The first ") {
                    Some(seconds) => saved(export.duration(seconds), file),
                    None => saved(export, file),
                }
            }
            _ => panic!("{file} should be a PNG or a GIF"),
        };
        assert!(actual.len() <= MOST_BYTES, "{file} would have {} bytes", actual.len());
        if fs::read(&path).is_ok_and(|kept| kept == actual || frames(&kept) == frames(&actual)) {
            return;
        }
        assert!(
            env::var("ANIM_ACCEPT").is_ok_and(|accepted| accepted == "all" || accepted == name),
            "docs/pictures/{file} is not what its example draws. Draw it again, and look at it:\n  \
             ANIM_ACCEPT={name} cargo test --workspace --test manual"
        );
        fs::write(path, actual).unwrap();
    }
}

fn seconds_in(title: &str, opening: &str) -> Option<f64> {
    let seconds = || title.strip_prefix(opening)?.strip_suffix(" s")?.parse().ok();
    assert!(title.is_empty() || seconds().is_some(), "{title:?} should be like \"{opening}2 s\"");
    seconds()
}

fn still(story: &Animation, options: &RunOptions, at: Option<f64>) -> Vec<u8> {
    let mut run = TestRun::with_options(story, options);
    let frame = match at {
        Some(seconds) => run.run_to(seconds).draw(),
        None => run.run_to_end().draw(),
    };
    let whole = RgbaImage::from_raw(frame.width(), frame.height(), frame.to_rgba()).unwrap();
    let mut png = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut png, CompressionType::Best, FilterType::Adaptive);
    cropped(whole).into_rgb8().write_with_encoder(encoder).unwrap();
    png
}

/// To what differs from the top left corner, and a margin.
fn cropped(whole: RgbaImage) -> DynamicImage {
    let inked = whole.enumerate_pixels().filter(|&(_, _, pixel)| *pixel != whole[(0, 0)]);
    let (xs, ys): (Vec<u32>, Vec<u32>) = inked.map(|(x, y, _)| (x, y)).unzip();
    let [(x, width), (y, height)] = [xs, ys].map(|places| {
        let start = places.iter().min().expect("the picture is empty").saturating_sub(MARGIN);
        (start, places.iter().max().unwrap() + 1 + MARGIN - start)
    });
    DynamicImage::from(whole).crop_imm(x, y, width, height)
}

fn saved(export: Export<'_>, file: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(file);
    export.save(&path).unwrap();
    fs::read(path).unwrap()
}

/// What a file shows, which stays the same when an encoder changes.
fn frames(file: &[u8]) -> Option<Vec<(Option<Delay>, RgbaImage)>> {
    let Ok(gif) = GifDecoder::new(Cursor::new(file)) else {
        return Some(vec![(None, image::load_from_memory(file).ok()?.into_rgba8())]);
    };
    let frames = gif.into_frames().collect_frames().ok()?;
    Some(frames.into_iter().map(|frame| (Some(frame.delay()), frame.into_buffer())).collect())
}

#[test]
fn each_file_belongs_to_one_example() {
    for entry in fs::read_dir(FOLDER).unwrap() {
        let path = entry.unwrap().path();
        let uses = crate::DRAWN
            .iter()
            .map(Path::new)
            .filter(|drawn| path.ends_with(drawn) || path.ends_with(drawn.with_extension("input")));
        assert_eq!(uses.count(), 1, "{} should follow one example", path.display());
    }
}

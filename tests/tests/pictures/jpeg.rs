//! libjpeg-turbo's `cjpeg` made the fixtures from one picture: plainly, and with `-progressive`,
//! `-restart 1` and `-arithmetic`.

use anim_core::prelude::*;
use anim_core::{Error, Frame};

const BASELINE: &[u8] = include_bytes!("fixtures/baseline.jpg");
const PROGRESSIVE: &[u8] = include_bytes!("fixtures/progressive.jpg");
const RESTARTS: &[u8] = include_bytes!("fixtures/restarts.jpg");

fn show(bytes: &[u8]) -> Result<Frame, Error> {
    // Images are cached by their path.
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("photo.jpg");
    std::fs::write(&path, bytes).unwrap();
    let path = path.to_str().unwrap().to_owned();
    let run = animation! {
        canvas { size: (64, 48) }
        add image { source: path, pos: (32, 24) };
    }
    .start()?;
    Ok(Renderer::new().draw(run.scene()).clone())
}

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let Err(error) = show(bytes) else { panic!("{} bytes were drawn", bytes.len()) };
    assert!(["photo.jpg", cause].iter().all(|part| error.message().contains(part)), "{error}");
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused_by_name() {
    for whole in [BASELINE, PROGRESSIVE, RESTARTS] {
        show(whole).unwrap();
        for length in 3..whole.len() - 2 {
            assert_refused(&whole[..length], "ends before the picture");
        }
        assert_refused(&[&whole[..whole.len() - 200], &[0; 2000]].concat(), "ends before");
    }
}

#[test]
fn the_end_of_a_thumbnail_is_not_the_files() {
    let length = (BASELINE.len() as u16 + 2).to_be_bytes();
    let file = [&BASELINE[..2], &[0xff, 0xe5], &length, BASELINE, &BASELINE[2..]].concat();
    assert_eq!(show(&file), show(BASELINE));
    assert_refused(&file[..file.len() - 200], "ends before");
}

#[test]
fn a_missing_end_marker_or_data_after_it_does_no_harm() {
    for whole in [BASELINE, RESTARTS] {
        let expected = Ok(show(whole).unwrap());
        assert_eq!(show(&whole[..whole.len() - 2]), expected);
        assert_eq!(show(&[whole, b"a video \xff\xc9\0\x02"].concat()), expected);
    }
}

#[test]
fn arithmetic_coding_is_named_with_a_way_out() {
    let cause = "arithmetic coding is not supported; save it again";
    assert_refused(include_bytes!("fixtures/arithmetic.jpg"), cause);
}

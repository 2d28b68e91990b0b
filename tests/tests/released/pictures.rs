//! Compares a PNG with the release's by their pixels, since the encoder may change.

use std::fs;
use std::path::Path;

use crate::expected::{self, Differences};

pub fn compare(name: &str, png: &Path, differences: &mut Differences) {
    let file = format!("{name}.png");
    let present = image::open(png).unwrap().into_rgba8();
    let problem = match image::open(expected::path(&file)).map(|image| image.into_rgba8()) {
        Err(error) => error.to_string(),
        Ok(released) if released.dimensions() != present.dimensions() => {
            format!("its size was {:?} and is {:?}", released.dimensions(), present.dimensions())
        }
        Ok(released) => {
            let mut changed =
                present.enumerate_pixels().filter(|&(x, y, now)| released[(x, y)] != *now);
            let Some((x, y, now)) = changed.next() else { return };
            let (count, was) = (1 + changed.count(), released[(x, y)]);
            format!("{count} pixels differ; ({x}, {y}) was {:?} and is {:?}", was.0, now.0)
        }
    };
    differences.add(&file, &format!("  {problem}"), &fs::read(png).unwrap());
}

//! Without the feature `sound` there can be no signal.

use std::ops::Range;

use super::{Cursor, Quality, Stereo, Synth};
use crate::files::Contents;
use crate::{Error, Result};

#[derive(Debug)]
pub(crate) enum Signal {}

impl Signal {
    pub fn of_synth(synth: Synth) -> Result<Self> {
        synth.check().and(Err(Error::needs_feature("a sound", "sound")))
    }

    pub fn of_file(_: Contents, _: String) -> Result<Self> {
        Err(Error::needs_feature("a sound", "sound"))
    }

    pub fn duration(&self) -> f64 {
        match *self {}
    }

    pub fn memory(&self) -> usize {
        match *self {}
    }

    pub fn loudness(&self, _: f64, _: bool) -> f64 {
        match *self {}
    }

    pub fn peak(&self, _: Range<f64>, _: bool) -> f32 {
        match *self {}
    }

    pub(super) fn rate(&self) -> f64 {
        match *self {}
    }

    pub(super) fn render(&self, _: Cursor, _: Quality, _: &mut [Stereo]) -> Result<()> {
        match *self {}
    }
}

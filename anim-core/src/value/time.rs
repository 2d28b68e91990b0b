use std::cmp::Ordering;

use crate::limits::MAX_FPS;
use crate::{Error, ErrorKind, Result};

/// The clock's unit: a whole share of a frame.
pub(crate) type Tick = u64;

/// 2⁹·3²·5⁵·7², so that milliseconds and everyday fractions of a second are whole ticks at any rate.
const TICKS_PER_FRAME: Tick = 705_600_000;

/// A frame rate, which fixes the length of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rate(u32);

impl Rate {
    /// Later than any run gets, yet safe to add to a time.
    pub const NEVER: Tick = Tick::MAX / 4;

    pub fn new(fps: impl Into<f64>) -> Result<Self> {
        let fps = fps.into();
        if !(1.0..=f64::from(MAX_FPS)).contains(&fps) || fps.fract() != 0.0 {
            return Err(Error::limit(format!(
                "fps is {fps}, but must be a whole number from 1 to {MAX_FPS}"
            )));
        }
        Ok(Self(fps as u32))
    }

    pub fn fps(self) -> u32 {
        self.0
    }

    #[inline]
    pub fn ticks_per_second(self) -> f64 {
        f64::from(self.0) * TICKS_PER_FRAME as f64
    }

    /// A negative duration is no time at all.
    pub fn ticks(self, seconds: f64) -> Tick {
        ((seconds * self.ticks_per_second()).round() as Tick).min(Self::NEVER)
    }

    pub fn tick_of_frame(frame: u64) -> Tick {
        frame * TICKS_PER_FRAME
    }

    /// The time of the first frame that is later than `tick`.
    pub fn frame_after(tick: Tick) -> Tick {
        (tick / TICKS_PER_FRAME + 1) * TICKS_PER_FRAME
    }

    /// The first frame at or after a time.
    pub fn frame_at(self, seconds: f64) -> u64 {
        self.ticks(seconds).div_ceil(TICKS_PER_FRAME)
    }

    #[inline]
    pub fn seconds_between(self, from: Moment, to: Moment) -> f64 {
        to.ticks_since(from) / self.ticks_per_second()
    }
}

/// A time finer than a tick. Waits are whole ticks, but a contact falls where the geometry puts it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Moment {
    tick: Tick,
    /// From 0 up to 1.
    fraction: f64,
}

impl Moment {
    #[inline]
    pub fn ticks_since(self, earlier: Self) -> f64 {
        self.tick.wrapping_sub(earlier.tick) as i64 as f64 + (self.fraction - earlier.fraction)
    }

    /// `ticks` must not be negative.
    #[inline]
    pub fn later_by(self, ticks: f64) -> Self {
        let total = (self.fraction + ticks).min(Rate::NEVER as f64);
        let whole = total as i64;
        Self { tick: self.tick + whole as Tick, fraction: total - whole as f64 }
    }

    pub fn delayed_by(self, ticks: Tick) -> Self {
        Self { tick: self.tick + ticks, ..self }
    }

    /// A number that sorts as the time does.
    #[inline]
    pub fn to_bits(self) -> u128 {
        u128::from(self.tick) << 64 | u128::from(self.fraction.to_bits())
    }

    pub fn floor(self) -> Tick {
        self.tick
    }

    #[inline]
    pub fn fraction(self) -> f64 {
        self.fraction
    }

    pub fn ceil(self) -> Tick {
        self.tick + Tick::from(self.fraction > 0.0)
    }

    pub fn round(self) -> Tick {
        self.tick + Tick::from(self.fraction >= 0.5)
    }
}

impl From<Tick> for Moment {
    #[inline]
    fn from(tick: Tick) -> Self {
        Self { tick, fraction: 0.0 }
    }
}

impl Eq for Moment {}

impl Ord for Moment {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.to_bits().cmp(&other.to_bits())
    }
}

impl PartialOrd for Moment {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Reads `1.5s`, `250ms` or plain seconds.
pub(crate) fn parse_seconds(text: &str) -> Result<f64> {
    let lower = text.trim().to_ascii_lowercase();
    let (number, per_second) = match lower.strip_suffix("ms") {
        Some(number) => (number, 1000.0),
        None => (lower.strip_suffix('s').unwrap_or(&lower), 1.0),
    };
    match number.trim_end().parse::<f64>() {
        Ok(number) if number.is_finite() && number >= 0.0 => Ok(number / per_second),
        _ => Err(Error::new(
            ErrorKind::Usage,
            format!("{text:?} is not a time: write it like 1.5s or 250ms"),
        )),
    }
}

use std::f64::consts::{FRAC_PI_2, TAU};
use std::hint::select_unpredictable;

/// How a tween's progress follows its time. Every easing goes from exactly 0 to exactly 1.
///
/// ```
/// use anim_core::Ease;
/// assert_eq!(Ease::InQuad.apply(0.5), 0.25);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Ease {
    /// At a steady rate.
    Linear,
    /// Starts with a quarter of a sine wave.
    InSine,
    /// Ends with a quarter of a sine wave.
    OutSine,
    /// Starts and ends with a quarter of a sine wave.
    InOutSine,
    /// Starts with t².
    InQuad,
    /// Ends with t².
    OutQuad,
    /// Starts and ends with t².
    InOutQuad,
    /// Starts with t³.
    InCubic,
    /// Ends with t³.
    OutCubic,
    /// Starts and ends with t³. The default.
    #[default]
    InOutCubic,
    /// Starts with t⁴.
    InQuart,
    /// Ends with t⁴.
    OutQuart,
    /// Starts and ends with t⁴.
    InOutQuart,
    /// Starts with t⁵.
    InQuint,
    /// Ends with t⁵.
    OutQuint,
    /// Starts and ends with t⁵.
    InOutQuint,
    /// Starts with an exponential.
    InExpo,
    /// Ends with an exponential.
    OutExpo,
    /// Starts and ends with an exponential.
    InOutExpo,
    /// Starts with a quarter of a circle.
    InCirc,
    /// Ends with a quarter of a circle.
    OutCirc,
    /// Starts and ends with a quarter of a circle.
    InOutCirc,
    /// Starts with a small overshoot.
    InBack,
    /// Ends with a small overshoot.
    OutBack,
    /// Starts and ends with a small overshoot.
    InOutBack,
    /// Starts with a wobble.
    InElastic,
    /// Ends with a wobble.
    OutElastic,
    /// Starts and ends with a wobble.
    InOutElastic,
    /// Starts with bounces.
    InBounce,
    /// Ends with bounces.
    OutBounce,
    /// Starts and ends with bounces.
    InOutBounce,
    /// Made by [`Ease::bezier`].
    #[non_exhaustive]
    Bezier([f64; 4]),
    /// Made by [`Ease::spring`].
    #[non_exhaustive]
    Spring(f64),
    /// Made by [`Ease::steps`].
    #[non_exhaustive]
    Steps(u32),
}

impl Ease {
    /// The curve of CSS's `cubic-bezier(x1, y1, x2, y2)`. The x values are kept from 0 to 1.
    pub fn bezier(x1: f64, y1: f64, x2: f64, y2: f64) -> Self {
        Self::Bezier([x1.clamp(0.0, 1.0), y1, x2.clamp(0.0, 1.0), y2])
    }

    /// A damped spring that settles as the tween ends. `bounce` is 1 minus the damping ratio: at 0
    /// it does not overshoot, and at 0.9, the most, it rings for a long time.
    pub fn spring(bounce: f64) -> Self {
        Self::Spring(bounce.clamp(0.0, 0.9))
    }

    /// `count` equal jumps, each at the end of its interval.
    pub fn steps(count: u32) -> Self {
        Self::Steps(count.max(1))
    }

    /// The progress when the share `t` of the time has passed.
    pub fn apply(self, t: f64) -> f64 {
        if t <= 0.0 || t >= 1.0 {
            return t.clamp(0.0, 1.0);
        }
        match self {
            Self::Linear => t,
            Self::InSine => sine(t),
            Self::OutSine => out(sine, t),
            Self::InOutSine => in_out(sine, t),
            Self::InQuad => quad(t),
            Self::OutQuad => out(quad, t),
            Self::InOutQuad => in_out(quad, t),
            Self::InCubic => cubic(t),
            Self::OutCubic => out(cubic, t),
            Self::InOutCubic => in_out(cubic, t),
            Self::InQuart => quart(t),
            Self::OutQuart => out(quart, t),
            Self::InOutQuart => in_out(quart, t),
            Self::InQuint => quint(t),
            Self::OutQuint => out(quint, t),
            Self::InOutQuint => in_out(quint, t),
            Self::InExpo => expo(t),
            Self::OutExpo => out(expo, t),
            Self::InOutExpo => in_out(expo, t),
            Self::InCirc => circ(t),
            Self::OutCirc => out(circ, t),
            Self::InOutCirc => in_out(circ, t),
            Self::InBack => back(t),
            Self::OutBack => out(back, t),
            Self::InOutBack => in_out(|t| back_by(BACK * 1.525, t), t),
            Self::InElastic => elastic(t),
            Self::OutElastic => out(elastic, t),
            Self::InOutElastic => in_out(|t| elastic_with(0.45, t), t),
            Self::InBounce => bounce(t),
            Self::OutBounce => out(bounce, t),
            Self::InOutBounce => in_out(bounce, t),
            Self::Bezier(controls) => bezier(controls, t),
            Self::Spring(bounce) => spring(1.0 - bounce, t) + t * (1.0 - spring(1.0 - bounce, 1.0)),
            // A step that falls exactly on a frame must not be lost to rounding.
            Self::Steps(count) => (t * f64::from(count) + 1e-9).floor() / f64::from(count),
        }
    }
}

fn out(ease_in: impl Fn(f64) -> f64, t: f64) -> f64 {
    1.0 - ease_in(1.0 - t)
}

fn in_out(ease_in: impl Fn(f64) -> f64, t: f64) -> f64 {
    // Among thousands of tweens, a branch here would be guessed wrong half the time.
    let half = ease_in(select_unpredictable(t < 0.5, 2.0 * t, 2.0 - 2.0 * t)) / 2.0;
    select_unpredictable(t < 0.5, half, 1.0 - half)
}

fn sine(t: f64) -> f64 {
    1.0 - libm::cos(t * FRAC_PI_2)
}

fn quad(t: f64) -> f64 {
    t * t
}

fn cubic(t: f64) -> f64 {
    t * t * t
}

fn quart(t: f64) -> f64 {
    quad(quad(t))
}

fn quint(t: f64) -> f64 {
    quart(t) * t
}

fn expo(t: f64) -> f64 {
    libm::exp2(10.0 * t - 10.0)
}

fn circ(t: f64) -> f64 {
    1.0 - (1.0 - t * t).sqrt()
}

/// Gives an overshoot of a tenth.
const BACK: f64 = 1.70158;

fn back(t: f64) -> f64 {
    back_by(BACK, t)
}

fn back_by(pull: f64, t: f64) -> f64 {
    t * t * ((pull + 1.0) * t - pull)
}

fn elastic(t: f64) -> f64 {
    elastic_with(0.3, t)
}

fn elastic_with(period: f64, t: f64) -> f64 {
    expo(t) * libm::cos((1.0 - t) * TAU / period)
}

/// Four parabolas, each half as wide as the one before.
fn bounce(t: f64) -> f64 {
    let along = (1.0 - t) * 2.75;
    let (center, half_width) = match along {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 0.5),
        ..2.5 => (2.25, 0.25),
        _ => (2.625, 0.125),
    };
    quad(half_width) - quad(along - center)
}

fn bezier([x1, y1, x2, y2]: [f64; 4], x: f64) -> f64 {
    let curve = |first: f64, second: f64, s: f64| {
        3.0 * (1.0 - s) * s * ((1.0 - s) * first + s * second) + cubic(s)
    };
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..40 {
        let middle = (low + high) / 2.0;
        if curve(x1, x2, middle) < x { low = middle } else { high = middle }
    }
    curve(y1, y2, (low + high) / 2.0)
}

/// The step response of an oscillator whose swing has died down to about a thousandth at `t` = 1.
fn spring(damping: f64, t: f64) -> f64 {
    let decay = 7.0 + 2.0 * damping;
    let frequency = decay / damping * (1.0 - quad(damping)).sqrt();
    let sine_part = if frequency > 0.0 { libm::sin(frequency * t) / frequency } else { t };
    1.0 - libm::exp(-decay * t) * (libm::cos(frequency * t) + decay * sine_part)
}

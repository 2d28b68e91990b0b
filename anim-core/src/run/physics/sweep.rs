//! The straight course that a watched shape is taken to follow for a while.

use crate::collide::{Hull, Swing, TOUCH};
use crate::scene::NodeId;
use crate::value::{Bounds, Moment, Rate, Tick, Vec2};

/// Two places this close are the same place, reached by different arithmetic.
pub(super) const ROUNDING: f64 = 1e-9;

/// How a shape travels, from the simplest to the least predictable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Course {
    /// By its own constant velocity, if at all.
    Straight,
    /// Accelerated, tweened, or carried by a group. The sweep only approximates it.
    Curved,
    /// Bound or pinned to the screen, so it can also leap when something else changes.
    Bound,
}

/// It fits one cache line, and most of a shape's neighbours can be ruled out by it alone.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Sweep {
    /// As it is at `since`.
    pub pivot: Vec2,
    /// In pixels a tick.
    pub velocity: Vec2,
    pub since: Moment,
    /// The tick at which it ends, which never needs the top two bits. They hold the marks.
    pub until_and_marks: u64,
    /// The shape, with its leap, is no farther than this from the pivot.
    pub reach: f64,
}

const _: () = assert!(size_of::<Sweep>() == 64);

/// What travels along a sweep.
#[derive(Clone)]
pub(super) struct Figure {
    pub hull: Hull,
    /// From the pivot to the hull's origin.
    pub offset: Vec2,
    /// How far it has just come in no time.
    pub leap: Vec2,
    pub course: Course,
    /// It is a line whose ends are driven, so its pivot is its middle.
    pub follows_ends: bool,
    pub swings: Option<Box<Swings>>,
}

/// For a figure whose axes or outline are driven.
#[derive(Clone)]
pub(super) struct Swings {
    /// From the start of the sweep to its end.
    pub along: Swing,
    /// Whether that is more than travel.
    pub deforms: bool,
    /// What has just come in no time, if that is more than travel.
    pub leap: Option<Swing>,
    /// What it turns about.
    pub axle: NodeId,
}

impl Figure {
    pub fn still(hull: Hull) -> Self {
        let (offset, leap) = (Vec2::ZERO, Vec2::ZERO);
        Self { hull, offset, leap, course: Course::Straight, follows_ends: false, swings: None }
    }

    /// Where there is one, it says where the figure is, and the sweep only bounds it.
    #[inline]
    pub fn swing(&self) -> Option<&Swing> {
        self.swings.as_ref().filter(|swings| swings.deforms).map(|swings| &swings.along)
    }

    #[inline]
    pub fn swing_of_leap(&self) -> Option<&Swing> {
        self.swings.as_ref()?.leap.as_ref()
    }

    pub fn leaps(&self) -> bool {
        self.leap != Vec2::ZERO || self.swing_of_leap().is_some()
    }

    fn is_ball(&self) -> bool {
        self.hull.is_circle()
            && self.offset == Vec2::ZERO
            && !self.leaps()
            && self.swing().is_none()
    }

    pub fn reach(&self) -> f64 {
        if self.swing().or(self.swing_of_leap()).is_some() {
            let Bounds { min, max } = self.bounds();
            return max.max(-min).length();
        }
        let at_most = |step: Vec2| step.x.abs() + step.y.abs();
        self.hull.reach() + at_most(self.offset) + at_most(self.leap)
    }

    /// About the pivot, and back along the leap.
    pub fn bounds(&self) -> Bounds {
        let rigid = self.hull.bounds().shifted(self.offset).stretched(-self.leap);
        let along = self.swing().map(|swing| {
            let start = swing.pivot_at(0.0);
            swing.bounds(swing.pivot_at(1.0) - start).shifted(-start)
        });
        let leap =
            self.swing_of_leap().map(|leap| leap.bounds(Vec2::ZERO).shifted(-leap.pivot_at(1.0)));
        along.into_iter().chain(leap).fold(rigid, Bounds::union)
    }

    /// Where its pivot is at a time.
    pub fn pivot_at(&self, sweep: &Sweep, time: Moment) -> Vec2 {
        self.swing()
            .map_or_else(|| sweep.pivot_at(time), |swing| swing.pivot_at(sweep.share_at(time)))
    }
}

impl Sweep {
    const STALE: u64 = 1 << 63;
    const BALL: u64 = 1 << 62;
    pub const MARKS: u64 = Self::STALE | Self::BALL;

    pub fn standing(pivot: Vec2, figure: &Figure) -> Self {
        let until_and_marks = Rate::NEVER | if figure.is_ball() { Self::BALL } else { 0 };
        let (velocity, since) = (Vec2::ZERO, Moment::default());
        Self { pivot, velocity, since, until_and_marks, reach: figure.reach() }
    }

    #[inline]
    pub fn until(&self) -> Tick {
        self.until_and_marks & !Self::MARKS
    }

    #[inline]
    pub fn set_out(&mut self, since: Moment, until: Tick, velocity: Vec2) {
        (self.since, self.velocity) = (since, velocity);
        self.until_and_marks = self.until_and_marks & Self::MARKS | until;
    }

    /// The shape is a circle about its pivot with no leap, so the sweep tells all, and `reach` is its radius.
    #[inline]
    pub fn is_of_a_ball(&self) -> bool {
        self.until_and_marks & Self::BALL != 0
    }

    /// The shape waits for a new sweep, or for this one to be swept against its neighbours'.
    #[inline]
    pub fn is_stale(&self) -> bool {
        self.until_and_marks & Self::STALE != 0
    }

    #[inline]
    pub fn set_stale(&mut self, is_stale: bool) {
        self.until_and_marks =
            self.until_and_marks & !Self::STALE | if is_stale { Self::STALE } else { 0 };
    }

    #[inline]
    pub fn pivot_at(&self, time: Moment) -> Vec2 {
        self.pivot + self.velocity * time.ticks_since(self.since)
    }

    pub fn ticks(&self) -> f64 {
        Moment::from(self.until()).ticks_since(self.since)
    }

    /// How much of it has passed at a time.
    pub fn share_at(&self, time: Moment) -> f64 {
        time.ticks_since(self.since) / self.ticks()
    }

    /// The time that both have left.
    #[inline]
    pub fn ticks_beside(&self, other: &Self, now: Moment) -> f64 {
        Moment::from(self.until().min(other.until())).ticks_since(now)
    }

    /// Around all that a box about the pivot passes through.
    #[inline]
    pub fn swept(&self, bounds: Bounds) -> Bounds {
        let travel = self.velocity * self.ticks();
        bounds.shifted(self.pivot).grown(TOUCH).stretched(travel)
    }
}

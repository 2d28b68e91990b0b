//! Plays a timeline in real time: pause, speed and seeking.

use std::time::{Duration, Instant};

use super::live_input::LiveInput;
use super::pace::Pace;
use super::timeline::Timeline;
use crate::Input;

/// Speeds are powers of two, from 1/16 to 16.
const MAX_DOUBLINGS: i32 = 4;
const SHORT_SEEK: Duration = Duration::from_millis(50);

pub(super) struct PlaybackControls {
    timeline: Timeline,
    live_input: LiveInput,
    pace: Pace,
    doublings: i32,
    /// The frame that a seek has yet to reach.
    target: Option<u64>,
    takes_over_on_arrival: bool,
    has_run_out: bool,
    pub is_paused: bool,
}

impl PlaybackControls {
    pub fn new(timeline: Timeline, first_frame: u64, now: Instant) -> Self {
        Self {
            timeline,
            live_input: LiveInput::default(),
            pace: Pace::new(now),
            doublings: 0,
            target: (first_frame > 0).then_some(first_frame),
            takes_over_on_arrival: false,
            has_run_out: false,
            is_paused: false,
        }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn live_input(&self) -> &LiveInput {
        &self.live_input
    }

    pub fn speed(&self) -> f64 {
        2f64.powi(self.doublings)
    }

    pub fn is_seeking(&self) -> bool {
        self.target.is_some()
    }

    /// Counts time from now, as when the window has only just opened.
    pub fn start_clock(&mut self, now: Instant) {
        self.pace = Pace::new(now);
    }

    /// The target of the seek in progress, or else the current frame.
    pub fn position(&self) -> u64 {
        self.target.unwrap_or(self.timeline.frame())
    }

    /// Whether the last frame has been shown for its full time.
    pub fn has_run_out(&self) -> bool {
        self.has_run_out
    }

    /// A release always counts, or its button would stay down.
    pub fn send(&mut self, input: Input) {
        if matches!(input, Input::Up(_)) || (self.timeline.is_live() && !self.is_seeking()) {
            self.live_input.send(input);
        }
    }

    pub fn change_speed(&mut self, doublings: i32) {
        self.doublings = (self.doublings + doublings).clamp(-MAX_DOUBLINGS, MAX_DOUBLINGS);
    }

    pub fn reset_speed(&mut self) {
        self.doublings = 0;
    }

    pub fn go_to(&mut self, frame: u64) {
        self.target = Some(frame.min(self.timeline.last_frame().unwrap_or(u64::MAX)));
        (self.has_run_out, self.takes_over_on_arrival) = (false, false);
        self.live_input.jump();
    }

    /// Unlike a seek, a step into a new frame takes live input.
    pub fn step_forward(&mut self) {
        match self.target {
            Some(target) => self.go_to(target.saturating_add(1)),
            None => self.step(),
        }
    }

    /// Steps once if input is waiting, so that a recording has all that came before the close.
    pub fn flush_input(&mut self) {
        if self.live_input.has_input() && self.timeline.is_live() {
            self.step();
        }
    }

    /// Lets play go on from its position.
    pub fn take_over(&mut self) {
        self.takes_over_on_arrival = true;
        self.end_short_seek();
    }

    /// Finishes a short seek now, so that the next key in the same poll acts on its target frame.
    pub fn end_short_seek(&mut self) {
        let started = Instant::now();
        self.seek(|| started.elapsed() < SHORT_SEEK);
    }

    /// Does what is due at `now`, for as long as there is time.
    pub fn advance(&mut self, now: Instant, mut has_time: impl FnMut() -> bool) {
        if self.is_seeking() || self.is_paused {
            self.seek(has_time);
            self.pace = Pace::new(now);
            return;
        }
        let due = self.pace.take_due(now, self.frames_a_second());
        self.has_run_out |= due > 0 && self.timeline.is_at_end();
        for _ in 0..due {
            self.step();
            if self.timeline.is_at_end() || !has_time() {
                break;
            }
        }
    }

    /// How long [`Self::advance`] has nothing to do.
    pub fn idle_time(&self, now: Instant) -> Duration {
        if self.is_seeking() {
            Duration::ZERO
        } else if self.is_paused || self.has_run_out {
            Duration::MAX
        } else {
            self.pace.next_due(self.frames_a_second()).saturating_duration_since(now)
        }
    }

    fn seek(&mut self, has_time: impl FnMut() -> bool) {
        self.target.take_if(|&mut target| self.timeline.seek(target, has_time));
        if !self.is_seeking() && std::mem::take(&mut self.takes_over_on_arrival) {
            self.timeline.take_over();
        }
    }

    fn frames_a_second(&self) -> f64 {
        f64::from(self.timeline.run().fps()) * self.speed()
    }

    fn step(&mut self) {
        let timeline = &mut self.timeline;
        let live =
            if timeline.is_live() { self.live_input.take(timeline.run()) } else { Vec::new() };
        timeline.step(&live);
    }
}

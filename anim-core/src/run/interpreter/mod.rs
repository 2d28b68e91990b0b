//! Runs commands as tasks, and takes a run from one frame to the next.

mod actor;
mod command;
mod commands;
mod events;
mod lifecycle;
mod pauses;
mod queries;
mod script;
mod step;
pub(super) mod survey;

use std::rc::Rc;

pub(super) use actor::Actor;
pub use command::{Command, CommandKind};
pub use commands::{Each, Initializer, Pace};
use commands::{Outcome, Receiver, Temporary};
use pauses::Pauses;
pub use script::Script;
#[cfg(feature = "validate")]
pub use step::compiled::switch::with_compiled_loops;

use super::Input;
use super::stage::{note_places, sounds};
use super::tasks::{Role, Tasks};
use super::variables::Scope;
use super::watches::Watches;
use crate::scene::Scene;
use crate::value::{Moment, Rate};
use crate::{Location, Result};

/// A `cue` as it was passed.
#[derive(Clone)]
pub(super) struct Cue {
    pub picture: Rc<Scene>,
    /// The numbers of those that were playing.
    pub chapters: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct Interpreter {
    actor: Actor,
    tasks: Tasks<Command>,
    watches: Watches<Command>,
    pauses: Pauses,
    /// What showed at each `cue` of this frame, if that is wanted.
    cues: Option<Vec<Cue>>,
    chapter_to_skip: Option<usize>,
    /// The variables of the top block. It holds this.
    top_scope: Scope,
    /// Counts each advance of time and each event. A loop's pass has waited if it has moved on.
    pulse: u64,
    /// Since `counted_from`, which is less than a millisecond ago.
    commands_run: usize,
    counted_from: Moment,
    has_ended: bool,
}

impl Interpreter {
    pub fn new(actor: Actor) -> Self {
        Self {
            actor,
            tasks: Tasks::default(),
            watches: Watches::default(),
            pauses: Pauses::new(),
            cues: None,
            chapter_to_skip: None,
            top_scope: Scope::EMPTY,
            pulse: 0,
            commands_run: 0,
            counted_from: Moment::default(),
            has_ended: false,
        }
    }

    /// Runs frame 0.
    pub fn begin(&mut self, story: &Command, inputs: &[Input]) -> Result<()> {
        self.tasks.spawn(None, Role::Awaited, story.clone(), story.location(), Scope::EMPTY)?;
        self.run_ready_tasks()?;
        self.close_frame(inputs)
    }

    pub fn run_frame(&mut self, frame: u64, inputs: &[Input]) -> Result<()> {
        self.cues.iter_mut().for_each(Vec::clear);
        sounds::begin_frame(&mut self.actor.stage);
        self.actor.stage.steer()?;
        self.run_until(Rate::tick_of_frame(frame).into())?;
        self.close_frame(inputs)
    }

    /// Input comes first, since it happened during the frame that is ending. States come last, so
    /// that they see all that will be drawn.
    fn close_frame(&mut self, inputs: &[Input]) -> Result<()> {
        if !self.has_ended {
            self.actor.physics.end_frame(&mut self.actor.stage)?;
            self.actor.stage.forget_last_frames_input();
            self.chapter_to_skip.take().map_or(Ok(()), |number| self.cut_off_chapter(number))?;
            inputs.iter().try_for_each(|&input| self.deliver_input(input))?;
            self.run_due_tasks()?;
            if !self.has_ended && sounds::remove_ended(&mut self.actor.stage)? {
                self.actor.physics.react(&mut self.actor.stage)?;
                self.note_departures();
            }
            self.actor.physics.respond(&mut self.actor.stage).review_all_rests()?;
            self.settle()?;
            self.poll_states()?;
        }
        if self.has_ended {
            sounds::end_story(&mut self.actor.stage);
        }
        self.actor.stage.prepare_frame(self.top_scope)
    }

    /// Goes from one instant at which something is due to the next, and leaves what is due at `end`.
    fn run_until(&mut self, end: Moment) -> Result<()> {
        self.settle()?;
        while !self.has_ended {
            let limit = self.tasks.next_alarm(end.floor()).map_or(end, |tick| end.min(tick.into()));
            let limit = self.actor.physics.next_step().map_or(limit, |step| step.min(limit));
            let limit =
                sounds::next_update(&self.actor.stage).map_or(limit, |next| next.min(limit));
            let next = match self.bounce_balls(limit)? {
                true => self.actor.stage.now(),
                false => self.actor.physics.next_time().map_or(limit, |impact| impact.min(limit)),
            };
            self.advance_to(next);
            note_places(&mut self.actor.stage)?;
            if next == end {
                break;
            }
            self.settle()?;
        }
        Ok(())
    }

    /// Does all that is due at this instant, and all that follows from it at once.
    fn settle(&mut self) -> Result<()> {
        loop {
            self.run_due_tasks()?;
            if self.has_ended {
                return Ok(());
            }
            note_places(&mut self.actor.stage)?;
            sounds::update(&mut self.actor.stage)?;
            self.actor.physics.plan(&mut self.actor.stage)?;
            if !self.deliver_hits()? {
                return Ok(());
            }
        }
    }

    /// Returns whether time has passed.
    fn bounce_balls(&mut self, limit: Moment) -> Result<bool> {
        let Actor { stage, physics, .. } = &mut self.actor;
        let handler_of = |watch| {
            let watch = self.watches.get(self.watches.turn_of(watch)?)?;
            watch.hits()?.pair_bounce.filter(|_| !self.tasks[watch.task.id].is_paused())
        };
        Ok(self.watches.has_pair_bounces() && physics.bounce_balls(stage, limit, handler_of)?)
    }

    fn advance_to(&mut self, time: Moment) {
        self.actor.stage.advance_to(time);
        self.pulse += 1;
        let ticks_per_second = self.actor.stage.clock().rate().ticks_per_second();
        if time.ticks_since(self.counted_from) * 1000.0 >= ticks_per_second {
            (self.commands_run, self.counted_from) = (0, time);
        }
    }

    /// Has each `cue` from now on keep what shows at it.
    pub fn keep_cues(&mut self) {
        self.cues.get_or_insert_default();
    }

    /// What showed at each `cue` since the last frame, in order.
    pub fn cues_of_frame(&self) -> &[Cue] {
        self.cues.as_deref().unwrap_or_default()
    }

    /// Has the next frame cut off a `scene`, at the moment when input would.
    pub fn skip_chapter(&mut self, number: usize) {
        self.chapter_to_skip = Some(number);
    }

    pub fn actor(&self) -> &Actor {
        &self.actor
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn top_scope(&self) -> Scope {
        self.top_scope
    }

    /// The line that is running, or that ran last.
    pub fn location(&self) -> Location {
        self.actor.stage.site.location
    }

    /// The line that keeps the story from ending.
    pub fn foreground_place(&self) -> Location {
        self.tasks.foreground().map_or(self.location(), |task| task.location)
    }

    pub fn task_count(&self) -> usize {
        self.tasks.len()
    }

    /// Recomputes each cache and index, and panics if one differs. For the end of a frame.
    pub fn validate(&mut self) {
        self.validate_pauses();
        let Actor { stage, physics, .. } = &mut self.actor;
        self.tasks.validate();
        self.watches.validate(self.tasks.iter().flat_map(|task| task.watches.iter().copied()));
        stage.validate(self.tasks.iter().map(|task| task.scope).chain([self.top_scope]));
        // The end of the story may leave contacts half planned.
        if !self.has_ended {
            physics.validate(stage, self.watches.of_hits());
        }
    }
}

//! What the tasks have in sight and wait for, for those who look on.

use super::Interpreter;
use crate::Location;
use crate::run::tasks::FrameKind;
use crate::run::variables::Scope;
use crate::run::watches::Subject;

/// Where each live task waits and the scope that it has there, the oldest task first.
pub(in crate::run) fn task_scopes(interpreter: &Interpreter) -> Vec<(Location, Scope)> {
    // A task that only waits for the command that it may cut off stands on the same line.
    let tasks = interpreter.tasks.iter().filter(|task| task.top_kind() != Some(FrameKind::Cutoff));
    let mut tasks = Vec::from_iter(tasks.filter(|_| !interpreter.has_ended));
    tasks.sort_by_key(|task| task.serial());
    tasks.into_iter().map(|task| (task.location, task.scope)).collect()
}

/// Whether a task inside a chapter watches for a key, a button, a click or typing.
pub(in crate::run) fn watches_input(interpreter: &Interpreter, chapter: usize) -> bool {
    let Interpreter { actor, tasks, watches, .. } = interpreter;
    let group = actor.stage.group_of_playing_chapter(chapter);
    let frame = group.and_then(|group| tasks.find_frame(FrameKind::Chapter(group)));
    let inside = frame.into_iter().flat_map(|frame| tasks.inside(frame));
    let mut own = inside.flat_map(|id| &tasks[id].watches).filter_map(|&id| watches.turn_of(id));
    own.any(|turn| {
        watches.get(turn).is_some_and(|watch| {
            matches!(watch.subject, Subject::Button(_) | Subject::Clicks { .. } | Subject::Types(_))
        })
    })
}

//! The rules that follow from which commands take time and which start tasks.

use std::collections::HashSet;

use crate::ast::{ExprKind, Pace, Statement, StatementKind};
use crate::mistakes::Mistakes;

fn children(statement: &Statement) -> Vec<&Statement> {
    use StatementKind::*;
    match &statement.kind {
        Block(statements) | Together(statements) | Race(statements) => statements.iter().collect(),
        If { then, otherwise, .. } => {
            [then].into_iter().chain(otherwise).map(|branch| &**branch).collect()
        }
        While(_, body)
        | For { body, .. }
        | Repeat(_, body)
        | Until(body, _)
        | During(body, _)
        | Meanwhile(body)
        | On(_, body)
        | Every(_, body) => vec![body],
        _ => Vec::new(),
    }
}

pub fn note_reassigned<'s>(
    statements: impl IntoIterator<Item = &'s Statement>,
    names: &mut HashSet<String>,
) {
    for statement in statements {
        if let StatementKind::Assign { place, .. } = &statement.kind
            && let ExprKind::Name(name, _) = &*place.kind
        {
            names.insert(name.to_string());
        }
        note_reassigned(children(statement), names);
    }
}

fn may_take_time(statement: &Statement) -> bool {
    use StatementKind::*;
    match &statement.kind {
        Move(_)
        | Tween { .. }
        | Morph { .. }
        | Wait(_)
        | WaitUntil(_)
        | WaitForever
        | Play(_)
        | Repeat(None, _)
        | Mistake => true,
        For { pace: Pace::Stagger(_), .. } => true,
        kind => !kind.is_background() && children(statement).into_iter().any(may_take_time),
    }
}

/// What `break` and `continue` would come to first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Around {
    Nothing,
    Loop,
    ParallelPass,
    TaskInLoop,
}

pub fn check(body: &[Statement], mistakes: &Mistakes) {
    check_background(body, false, mistakes);
    body.iter().for_each(|statement| visit(statement, Around::Nothing, mistakes));
}

fn visit(statement: &Statement, around: Around, mistakes: &Mistakes) {
    use StatementKind::*;
    let in_a_task = if around == Around::Nothing { around } else { Around::TaskInLoop };
    let inside = match &statement.kind {
        Break | Continue => return check_escape(statement, around, mistakes),
        Block(statements) => {
            check_background(statements, false, mistakes);
            around
        }
        Together(arms) | Race(arms) => {
            check_background(arms, true, mistakes);
            in_a_task
        }
        Meanwhile(body) => {
            check_background(std::slice::from_ref(body), false, mistakes);
            in_a_task
        }
        On(..) | Every(..) => in_a_task,
        While(..) | Repeat(..) | For { pace: Pace::InTurn, .. } => Around::Loop,
        For { .. } => Around::ParallelPass,
        _ => around,
    };
    children(statement).into_iter().for_each(|child| visit(child, inside, mistakes));
}

fn check_escape(statement: &Statement, around: Around, mistakes: &Mistakes) {
    let word = if matches!(statement.kind, StatementKind::Break) { "break" } else { "continue" };
    let message = match around {
        Around::Loop => return,
        Around::ParallelPass if word == "continue" => return,
        Around::Nothing => {
            format!("`{word}` only works inside a loop; to end the animation, write `stop;`")
        }
        _ => format!(
            "`{word}` cannot leave the task that it is in; cut the loop off from outside, as in `repeat {{ … }} until done;`"
        ),
    };
    mistakes.at(statement.span, message);
}

/// Several such commands in one block are one slip, with one mend.
fn check_background(statements: &[Statement], is_side_by_side: bool, mistakes: &Mistakes) {
    let lasts_until = statements.iter().rposition(may_take_time);
    let too_late = if is_side_by_side && lasts_until.is_some() {
        &[]
    } else {
        &statements[lasts_until.map_or(0, |last| last + 1)..]
    };
    if let Some(statement) = too_late.iter().find(|statement| statement.kind.is_background()) {
        mistakes.at(
            statement.span,
            "this runs in the background until its block ends, and the block ends at once; \
             put a command that takes time after it, such as `wait forever;` \
             (then start a `script!` with `meanwhile play`, and a `for` with `together for`)",
        );
    }
}

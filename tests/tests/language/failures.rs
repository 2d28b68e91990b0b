//! What only shows at run time is an error with the program's line.

use anim_core::ErrorKind;
use anim_core::prelude::*;
use tests::failure;

/// The story must be on the line of the call.
#[track_caller]
fn assert_fails(story: Animation, cause: &str) {
    let (error, caller) = (failure(&story), std::panic::Location::caller());
    assert!(error.message().contains(cause), "{error}");
    assert_eq!(
        error.location().map(|at| (at.file(), at.line())),
        Some((caller.file(), caller.line())),
        "{error}"
    );
}

fn wants_a_count(count: usize) -> usize {
    count
}

fn identity(shape: ShapeRef) -> ShapeRef {
    shape
}

fn luck() -> anim_core::Expr<f64> {
    random(0.0, 1.0)
}

#[test]
#[rustfmt::skip]
fn bad_values_name_their_cause() {
    assert_fails(animation! { let xs = [1, 2]; wait 1s; let x = xs[2]; }, "the len is 2 but the index is 2");
    assert_fails(animation! { let xs = [1, 2]; xs[0.5] = 1; }, "0.5 cannot be an index");
    assert_fails(animation! { let xs = [1, 2]; let x = xs[-1]; }, "-1 cannot be an index");
    assert_fails(animation! { let xs = [1]; xs.remove(3); }, "index (is 3)");
    assert_fails(animation! { let cells = Cells::new(2, 2); cells[2, 0] = 1; }, "column 2, row 0 is outside 2×2");
    assert_fails(animation! { let cells = Cells::new(2, 2); cells[0, 0] = 256; }, "`u8` here, and 256 is out of its range");
    assert_fails(animation! { let all = group {}; for x in [0, 50] { add circle { parent: all, x, mass: x, velocity: (-x, 0) }; } on a in all hits b in all { bounce a, b; } move all; }, "needs masses above 0, but one is 0");
    assert_fails(animation! { let xs = [1, 2]; meanwhile { wait 100ms; xs.pop(); } together for i in 0..2 { tween xs[i] to 9 over 1s; } }, "the len is 1 but the index is 1");
    assert_fails(animation! { wants_a_count(2.5); }, "2.5 is not a whole number");
    assert_fails(animation! { let dot = circle {}; dot.x = 0 / 0; }, "`x` would be NaN");
    assert_fails(animation! { let dot = circle {}; tween dot.pos to (1 / 0, 0) over 1s; }, "cannot be tweened to inf");
    assert_fails(animation! { let dot = circle {}; bind dot.y = sqrt(1 - time); wait 2s; }, "`y` would be NaN");
    assert_fails(animation! { wait sqrt(-1); }, "duration is NaN");
    assert_fails(animation! { let period = 0; every period {} wait 1s; }, "every frame");
    assert_fails(animation! { let n = random_int(3, 3); }, "no number to choose from");
    assert_fails(animation! { let code = "#12"; let colour = hex(code); }, "hexadecimal digits");
    assert_fails(animation! { add image { source: "no/such/ship.png" }; }, "no/such/ship.png");
    assert_fails(animation! { add path { svg: "M 0 0 X" }; }, "path data");
}

#[test]
#[rustfmt::skip]
fn misused_shapes_name_their_cause() {
    assert_fails(animation! { let w = identity(circle {}).width; }, "a circle has no `width`");
    assert_fails(animation! { identity(text {}).width = 3; }, "can only be read");
    assert_fails(animation! { let a = group {}; let b = group { parent: a }; a.parent = b; }, "cannot be inside itself");
    assert_fails(animation! { let dot = circle {}; bounce dot; }, "needs a contact");
    assert_fails(animation! { let (a, b) = (circle {}, circle {}); bind a.x = b.x; bind b.x = a.left; }, "depend on itself");
    assert_fails(animation! { let dot = circle {}; bind dot.x = luck(); }, "cannot use chance");
    assert_fails(animation! { let g = group {}; wait 1s until g hits other in g; remove other; }, "`other` has no value here");
}

#[test]
fn a_failed_run_keeps_its_scene_and_its_error() {
    let mut run =
        animation! { add circle {}; wait 10ms; let x = [1][1]; wait 1s; }.start().unwrap();
    let error = run.step().unwrap_err();
    assert_eq!((run.step(), run.scene().shape_count(), run.is_finished()), (Err(error), 1, false));
}

fn forever() -> Command {
    script! { play forever(); }
}

fn fork_bomb() -> Command {
    script! { together for i in 0..2000 { together for j in 0..2000 { wait 1s; } } }
}

#[test]
#[rustfmt::skip]
fn the_canvas_has_limits() {
    assert_fails(animation! { canvas { size: (16385, 1) } }, "from 1 to 16384");
    assert_fails(animation! { canvas { size: (640, 0) } }, "640×0");
    assert_fails(animation! { canvas { fps: 0 } }, "from 1 to 1000");
    assert_fails(animation! { canvas { fps: 1001 } }, "from 1 to 1000");
    assert_fails(animation! { canvas { fps: 29.97 } }, "whole number");
    assert_fails(animation! { let board = Cells::new(1e6, 1e6); }, "too many");
}

#[test]
#[rustfmt::skip]
fn what_never_lets_time_pass_is_refused() {
    assert_fails(animation! { while true {} }, "without time passing");
    assert_fails(animation! { repeat { wait 1e-10s; } }, "without time passing");
    assert_fails(animation! { for i in (0..).step_by(2) {} }, "more than 10000000");
    let error = failure(&animation! { play forever(); });
    assert_eq!((error.kind(), error.message().contains("1000 deep")), (ErrorKind::Limit, true));
}

#[test]
#[rustfmt::skip]
fn too_many_shapes_groups_or_tasks_are_refused() {
    assert_fails(animation! { repeat 2e6 { add circle {}; } }, "more than 1000000 shapes");
    assert_fails(animation! { let g = group {}; repeat 2000 { g = group { parent: g }; } }, "nested more than 1000");
    assert!(failure(&animation! { play fork_bomb(); }).message().contains("more than 1000000 tasks"));
}

#[test]
fn shapes_that_breed_on_contact_are_refused() {
    let story = animation! {
        let all = group {};
        on a in all hits b in all { add circle { parent: all }; }
        repeat 2 { add circle { parent: all }; }
        wait 1s;
    };
    assert!(failure(&story).message().contains("contacts are due at once"));
}

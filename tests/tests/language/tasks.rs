use anim_core::prelude::*;
use tests::{assert_at, assert_close, finished};

#[test]
fn together_ends_with_its_last_arm_and_race_with_its_first() {
    let run = finished(&animation! {
        let (loser, dot) = (0, circle { velocity: (10, 0) });
        together { wait 1s; wait 3s; wait 2s; }
        let both = time;
        race {
            let limit = 500ms;
            { wait 1s; loser = 1; }
            wait limit;
            { meanwhile move dot; wait forever; }
        }
        let first = time;
        wait 2s;
    });
    assert_eq!(["both", "first", "loser"].map(|name| run.number(name)), [3.0, 3.5, 0.0]);
    assert_at(run.shape("dot").pos(), (5, 0));
}

#[test]
fn tasks_due_at_one_instant_run_in_the_order_they_were_started() {
    let run = finished(&animation! {
        let order = [];
        together {
            { order.push(1); wait 600ms; wait 400ms; order.push(5); }
            together { order.push(2); { order.push(3); wait 1s; order.push(6); } }
            { order.push(4); wait 100ms; wait 900ms; order.push(7); }
        }
    });
    assert_eq!(run.get::<Vec<f64>>("order"), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
}

#[test]
fn stagger_starts_each_pass_later() {
    let run = finished(&animation! {
        let starts = [];
        stagger 250ms for i in 0..4 {
            if i == 2 { continue; }
            starts.push(time);
            wait 1s;
        }
    });
    assert_eq!((run.get::<Vec<f64>>("starts"), run.time()), (vec![0.0, 0.25, 0.75], 1.75));
}

#[test]
fn background_commands_end_with_their_block() {
    let run = finished(&animation! {
        let (ticks, late, limited) = (0, 0, 0);
        every 100ms { limited += 1; } for 350ms;
        {
            every 100ms { ticks += 1; wait 1s; late += 1; }
            wait 450ms;
        }
        wait 2s;
    });
    assert_eq!(["ticks", "late", "limited"].map(|name| run.number(name)), [4.0, 0.0, 3.0]);
    assert_eq!(run.time(), 2.45);
}

#[test]
fn each_firing_is_a_task_of_its_own() {
    let run = finished(&animation! {
        let ends = [];
        every 100ms { let born = time; wait 250ms; ends.push(time - born); }
        wait 600ms;
    });
    assert_eq!(run.get::<Vec<f64>>("ends").len(), 3);
    run.get::<Vec<f64>>("ends").into_iter().for_each(|age| assert_close(age, 0.25));
}

#[test]
fn break_and_continue_work_through_blocks_and_cutoffs() {
    let run = finished(&animation! {
        let seen = [];
        for i in 0.. {
            if i % 2 == 1 { continue; }
            { wait 1s; if i == 4 { break; } } for 5s;
            seen.push(i);
        }
        let n = 0;
        while true { n += 1; if n == 3 { break; } }
    });
    assert_eq!(
        (run.get::<Vec<f64>>("seen"), run.number("n"), run.time()),
        (vec![0.0, 2.0], 3.0, 3.0)
    );
}

fn branch(parent: ShapeRef, depth: u32, name: &str) -> Command {
    script! {
        add text { parent, text: name };
        wait 100ms;
        if depth > 0 {
            together { play branch(parent, depth - 1, name); play branch(parent, depth - 1, "right"); }
        }
    }
}

#[test]
fn scripts_are_commands_and_can_recurse() {
    let pause = script! { wait 1s; };
    let run = finished(&animation! {
        let tree = group {};
        play branch(tree, 4, "root");
        let size = tree.len();
        for step in [pause, script! { wait size * 1ms; }] { play step; }
    });
    assert_eq!(run.number("size"), 31.0);
    assert_close(run.time(), 0.5 + 1.0 + 0.031);
}

#[test]
fn a_background_command_that_is_cut_off_by_hand_stays_in_the_background() {
    use anim_core::{Canvas, Expr, Var};
    let ticks = Var::<f64>::new("ticks");
    let tick = Command::assign(ticks, Expr::new("ticks + 1", move |cx| cx.get(ticks) + 1.0));
    let story =
        [Command::declare(ticks, 0.0), Command::every(0.25, tick).during(0.9), Command::wait(2.0)];
    let run = finished(&Animation::new(Canvas::new(), story));
    assert_eq!((run.number("ticks"), run.time()), (3.0, 2.0));
}

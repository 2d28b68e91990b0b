use anim_core::prelude::*;
use anim_core::testing::TestRun;
use anim_core::{CommandKind, Var};
use tests::{assert_at, failure};

use crate::{log, with_input};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    Play,
    Quit,
}

fn menu(dot: ShapeRef) -> Script<Choice> {
    script! {
        on pressed(Key::Enter) { return Choice::Play; }
        meanwhile tween dot.x to 600 over 10s ease Ease::Linear;
        race {
            repeat { wait until pressed(Key::Q); { return Choice::Quit; } for 1s; }
            every 100ms { dot.y += 1; }
        }
        dot.y = -1;
        wait forever;
    }
}

fn after(seconds: f64, value: f64) -> Script<f64> {
    script! { wait seconds; return value; }
}

#[test]
fn any_task_of_a_script_can_return_and_that_cuts_off_the_rest() {
    let story = animation! {
        let dot = circle {};
        let choice = play menu(dot);
        let chosen_at = time;
        wait 1s;
    };
    for (key, choice) in [("Enter", Choice::Play), ("Q", Choice::Quit)] {
        let mut run = with_input(&story, &format!("33 tap {key}"));
        run.run_to_end();
        assert_eq!((run.get::<Choice>("choice"), run.number("chosen_at")), (choice, 0.55));
        // Five periods have passed, and the tween has gone 60 pixels a second.
        assert_at(run.shape("dot").pos(), (33, 5));
    }
}

#[test]
fn one_press_ends_one_script() {
    let story = animation! {
        let (dot, chosen) = (circle {}, 0);
        repeat { play menu(dot); chosen += 1; }
    };
    assert_eq!(with_input(&story, "5 tap Enter").run_to(1.0).number("chosen"), 1.0);
}

#[test]
fn the_first_of_two_returns_at_one_instant_counts() {
    fn first() -> Script<f64> {
        script! { together { { wait 1s; return 1; } { wait 1s; return 2; } } }
    }
    let story = animation! { let first = play first(); };
    assert_eq!(TestRun::new(&story).run_to_end().number("first"), 1.0);
}

#[test]
fn a_return_ends_only_its_own_script() {
    fn fibonacci(n: f64) -> Script<f64> {
        script! {
            if n < 2 { return n; }
            return play fibonacci(n - 1) + play fibonacci(n - 2);
        }
    }
    let story = animation! { let tenth = play fibonacci(10); };
    assert_eq!(TestRun::new(&story).number("tenth"), 55.0);
}

#[test]
fn a_return_leaves_loops_that_take_no_time() {
    fn first_square_above(least: f64) -> Script<f64> {
        script! {
            for n in 0..1000 { while true { if n * n > least { return n * n; } break; } }
            return -1;
        }
    }
    let story = animation! { let square = play first_square_above(50); };
    assert_eq!(TestRun::new(&story).number("square"), 64.0);
}

#[test]
fn a_result_converts_to_the_type_that_its_function_names() {
    fn count() -> Script<usize> {
        script! { return 1 + 2; }
    }
    fn word() -> Script<String> {
        script! { if time > 1 { return "late"; } return format!("at {time}"); }
    }
    fn literal() -> Script<&'static str> {
        script! { return "literal"; }
    }
    fn dot(is_wanted: bool) -> Script<Option<ShapeRef>> {
        script! { if !is_wanted { return None; } return circle { x: 7 }; }
    }
    fn same<T: Clone + 'static>(value: T) -> Script<T> {
        script! { return value; }
    }
    let story = animation! {
        let (half, word, literal) = (play count() / 2, play word(), play literal());
        let x = match play dot(true) { Some(dot) => dot.x, None => 0 };
        let is_none = (play dot(false)).is_none();
        let choice = play same(Choice::Quit);
    };
    let run = TestRun::new(&story);
    assert_eq!((run.number("half"), run.number("x"), run.get("is_none")), (1.5, 7.0, true));
    assert_eq!([run.get::<String>("word"), run.get("literal")], ["at 0", "literal"]);
    assert_eq!(run.get::<Choice>("choice"), Choice::Quit);
}

#[test]
fn with_no_function_a_result_has_the_type_of_its_first_return() {
    let kept = script! { if time > 0 { return "a"; } return format!("{}", 2); };
    let story = animation! {
        let text = play kept;
        let place = play script! { return (1, 2); };
    };
    let run = TestRun::new(&story);
    assert_eq!((run.get("text"), run.get("place")), ("2".to_owned(), Vec2::new(1.0, 2.0)));
}

#[test]
fn play_stands_in_the_first_value_of_a_command() {
    fn is_early() -> Script<bool> {
        script! { wait 1s; return time < 4.5; }
    }
    let story = animation! {
        let log = [];
        let total = 1;
        total += play after(1s, 10);
        if play after(0, 0) > 0 { log.push("never"); }
        else if play after(1s, 1) > 0 { log.push(format!("if {time}")); }
        else if play after(9s, 1) > 0 { log.push("never"); }
        while play is_early() { log.push(format!("while {time}")); }
        match play after(1s, 2) { 2 => log.push(format!("match {time}")), _ => {} }
        for i in 0..play after(0, 1) { log.push(format!("for {i}")); }
        together { total += play after(2s, 100); total *= play after(1s, 2); }
    };
    let mut run = TestRun::new(&story);
    run.run_to_end();
    assert_eq!(log(&run), ["if 2", "while 3", "while 4", "match 6", "for 0"]);
    assert_eq!((run.number("total"), run.time()), (122.0, 8.0));
}

#[test]
fn a_return_with_no_value_leaves_a_command() {
    fn mark(dot: ShapeRef) -> Command {
        script! { dot.x += 1; if dot.x > 1 { return; } dot.y += 1; }
    }
    let twice = |dot: ShapeRef| Command::block([mark(dot.clone()), mark(dot.clone()), mark(dot)]);
    let story = animation! { let dot = circle {}; play twice(dot); };
    assert_eq!(TestRun::new(&story).shape("dot").pos(), Vec2::new(3.0, 1.0));
    assert!(matches!(script! { wait 1s; }.kind(), CommandKind::Block(_)));
}

#[test]
fn a_script_that_ends_with_no_result_fails_only_where_one_is_wanted() {
    fn maybe() -> Script<f64> {
        script! { if time > 5 { return 1; } }
    }
    let story = animation! {
        play after(0, 3);
        play maybe();
        let wanted = play maybe();
    };
    let error = failure(&story);
    assert!(error.message().starts_with("`maybe()` has ended without a `return`"), "{error}");
    assert_eq!(error.location().unwrap().line(), line!() - 4);
}

#[test]
fn results_can_be_built_by_hand() {
    let answer = Var::new("answer");
    let script = Script::<f64>::new(Command::block([Command::give_back(42.0), Command::stop()]));
    let story = Animation::new(Default::default(), [Command::play_as(answer, script)]);
    assert_eq!(TestRun::new(&story).number("answer"), 42.0);
    let stray = Animation::new(Default::default(), [Command::give_back(1.0)]);
    assert_eq!(failure(&stray).message(), "`return` only works inside a script");
}

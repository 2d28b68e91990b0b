use std::rc::Rc;

use anim_core::prelude::*;
use anim_core::testing::TestRun;

use crate::assert_warns;

#[test]
fn a_call_with_a_stale_copy_warns_once_and_still_uses_the_copy() {
    let top = line!();
    let story = animation! {
        let (k, offset) = (1, 0);
        let scaled = |x: f64| x * k + offset;
        let got = 0;
        repeat 3 { k += 1; got = scaled(10); wait 50ms; }
    };
    assert_warns(top, &story, &[(3, "`k` has changed")]);
    assert_eq!(tests::finished(&story).number("got"), 10.0);
}

#[derive(Clone)]
struct Held(Rc<dyn Fn(f64) -> f64>);

impl Held {
    fn call(&self) -> f64 {
        self.0(1.0)
    }
}

fn hold(function: impl Fn(f64) -> f64 + Copy + Send + Sync + 'static) -> Held {
    Held(Rc::new(function))
}

#[test]
fn it_is_found_whoever_calls_the_closure_and_however_the_variable_changed() {
    let top = line!();
    let story = animation! {
        let (a, b, c, d, sizes, name) = (1, 1, 1, 1, [1], "x");
        let held = hold(move |x| x * a);
        let inner = |x| x * b;
        let outer = |x| inner(x);
        let bound = |x| x * c;
        let plotted = |x| x * d;
        let counted = |x| x * sizes.len();
        let labelled = |x| format!("{name}{x}");
        a = 2;
        let got = held.call();
        b = 2;
        got = outer(1);
        let dot = circle {};
        bind dot.x = bound(time);
        tween c to 2 over 100ms;
        d = 2;
        add path { points: plot(plotted, 0, 1, (10, 10)) };
        sizes.push(2);
        got = counted(1);
        name = "y";
        let label = labelled(1);
        { let e = 1; let last = |x| x * e; e = 2; got = last(1); }
    };
    let expected = [
        (3, "`a`"),
        (4, "`b`"),
        (6, "`c`"),
        (7, "`d`"),
        (8, "`sizes`"),
        (9, "`name`"),
        (23, "`e`"),
    ];
    assert_warns(top, &story, &expected);
}

#[test]
fn a_copy_that_is_as_good_as_its_variable_gets_no_warning() {
    let story = animation! {
        let (k, x, same, sizes) = (1, 1, 1, [1, 2]);
        // The change comes after the last call.
        let scaled = |by| by * k;
        k = scaled(2);
        let counted = |by| by * sizes.len();
        let total: f64 = sizes.iter().sum();
        for size in sizes { total += sizes[0] + sizes.len(); }
        sizes.push(counted(1));
        // The names are only spelled alike.
        let across = |point: Vec2| point.x + { let k = 1; k };
        x = 2;
        k = 3;
        total = across((1, 2));
        // It is assigned the value that it had.
        let steady = |by| by * same;
        same = 1;
        total = steady(1);
        // It is made anew each time, and a tweened variable has no time to change.
        meanwhile tween k to 9 over 1s;
        repeat 5 { let fresh = |by| by * k; total = fresh(1); wait 5ms; }
        // Each has a variable of its own, which is gone by the time of the call.
        let kept: Vec<Held> = [];
        for i in 0..3 { let own = i; kept.push(hold(move |by| by * own)); }
        for i in 0..3 { let own = 7; total = kept[i].call(); }
    };
    assert_warns(line!(), &story, &[]);
}

#[test]
fn a_change_in_one_clone_is_none_in_another() {
    let start = TestRun::new(&animation! {
        let k = 1;
        let scaled = |x| x * k;
        wait 100ms;
        let got = scaled(1);
        wait 100ms;
        k = 2;
    });
    for _ in 0..2 {
        assert_eq!(start.clone().run_to_end().warnings(), []);
    }
}

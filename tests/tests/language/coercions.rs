//! Rust's integers, options and references, where the language's values are wanted.

use std::collections::HashSet;
use std::ops::{BitXor, Mul};

use anim_core::prelude::*;
use tests::{assert_at, assert_close, failure, finished};

#[test]
fn a_range_steps_by_fractions() {
    let run = finished(&animation! {
        let (seen, step, low) = ([0; 0], 0.5, -0.5);
        for x in (0..1).step_by(0.25) { seen.push(x); }
        for (i, x) in (low..=1).step_by(step).rev().enumerate() { seen.push(i * 10 + x); }
        let squares = (0..2).step_by(step).filter(|x| x > 0).map(|x| x * x).collect();
        let endless = (1..).step_by(0.5).take(3).sum();
        let none = (1..0).step_by(step).count();
        let most = (0..1).step_by(0.25).max().unwrap();
    });
    assert_eq!(run.get::<Vec<f64>>("seen"), [0.0, 0.25, 0.5, 0.75, 1.0, 10.5, 20.0, 29.5]);
    assert_eq!(run.get::<Vec<f64>>("squares"), [0.25, 1.0, 2.25]);
    assert_eq!(["endless", "none", "most"].map(|name| run.number(name)), [4.5, 0.0, 0.75]);
}

#[test]
fn rounding_neither_adds_nor_drops_a_step() {
    let run = finished(&animation! {
        let wrong = 0;
        for hundredths in 1..30 {
            for n in 1..30 {
                let (step, end) = (hundredths / 100, (700 + hundredths * n) / 100);
                let through = (7..=end).step_by(step).collect();
                let before = (7..end).step_by(step).count();
                if before != n || through.len() != n + 1 || through[n] != end { wrong += 1; }
            }
        }
    });
    assert_eq!(run.number("wrong"), 0.0);
}

#[test]
fn a_step_that_goes_nowhere_is_an_error() {
    for step in [0.0, -0.5, f64::NAN] {
        let error = failure(&animation! { for x in (0..1).step_by(step) {} });
        assert!(error.to_string().contains("`step_by` needs a step above 0"), "{error}");
    }
}

#[test]
fn whole_steps_still_give_rust_its_integers() {
    fn odd_ones() -> HashSet<i64> {
        [3].into()
    }
    fn total(numbers: impl Iterator<Item = i64>) -> i64 {
        numbers.sum()
    }
    let run = finished(&animation! {
        let (step, odd) = (2, odd_ones());
        let passed = total((0..7).step_by(step));
        let squares = (0..5).step_by(step).map(|i| i.pow(2)).sum();
        let found = (1..9).step_by(step).filter(|i| odd.contains(&i)).count();
        let inferred: Vec<_> = (0..3).step_by(step).collect();
    });
    assert_eq!(["passed", "squares", "found"].map(|name| run.number(name)), [12.0, 20.0, 1.0]);
    assert_eq!(run.get::<Vec<i64>>("inferred"), [0, 2]);
}

#[test]
fn collect_and_sum_convert_their_items() {
    let run = finished(&animation! {
        let even: Vec<f64> = (0..10).step_by(2).collect();
        let bytes: Vec<u8> = even.iter().map(|x| x * 2).collect();
        let kinds: HashSet<i32> = bytes.iter().collect();
        let points: Vec<Vec2> = (5..7).enumerate().collect();
        let words: Vec<String> = "to be".split(' ').collect();
        let joined: String = words.iter().map(|word| word.to_uppercase()).collect();
        let total = bytes.iter().sum() + (0..10).step_by(2).sum() + (1..=4).product();
    });
    assert_eq!(run.get::<Vec<f64>>("even"), [0.0, 2.0, 4.0, 6.0, 8.0]);
    assert_eq!(run.get::<HashSet<i32>>("kinds"), [0, 4, 8, 12, 16].into());
    assert_at(run.get::<Vec<Vec2>>("points")[1], (1, 6));
    assert_eq!((run.get("joined"), run.number("total")), ("TOBE".to_owned(), 84.0));
}

#[test]
fn options_and_lists_compare_whatever_their_numbers() {
    const IDS: [u64; 2] = [u64::MAX, u64::MAX - 1];
    let run = finished(&animation! {
        let (cells, xs, names, zero) = (Cells::from_art(".#\n#."), [5, 6], ["ada"], Some(0));
        let holding = [
            cells.get(1, 1) == Some(0), Some(1) == cells.get(0, 1), cells.get(0, 0) == zero,
            cells.get(9, 9) == None, cells.get(0, 1) > Some(0.5), cells.row(0) == [0, 1],
            xs.first() == Some(5), xs.first() == Some(&5), names.last() == Some("ada"),
            xs.iter().position(|x| x == 6) == Some(1), IDS.first() != IDS.last(),
        ];
        let failing = [
            cells.get(1, 1) != Some(0), cells.get(1, 1) == Some(0.5), cells.get(0, 1) == Some(257),
            cells.get(9, 9) == Some(0), cells.row(1) == [0, 1], names.last() == Some("bob"),
        ];
    });
    assert_eq!(run.get::<Vec<bool>>("holding"), [true; 11]);
    assert_eq!(run.get::<Vec<bool>>("failing"), [false; 6]);
}

#[test]
fn a_value_behind_references_works_as_the_value() {
    fn is_right(point: &Vec2) -> bool {
        point.x > 0.0
    }
    fn is_same(a: ShapeRef, b: ShapeRef) -> bool {
        a == b
    }
    let run = finished(&animation! {
        let (points, corner) = ([(0, 0), (3, 4), (-6, 8)], (3, 4));
        let (a, b) = (circle { radius: 6 }, circle { x: 100 });
        let shapes = [a, b];
        let counts = [
            points.iter().filter(|p| distance(p, (0, 0)) > 1).count(),
            points.iter().filter(|p| (p - corner).length() > 1).count(),
            points.iter().filter(|p| (2 * -p).y < 0 && corner.dot(p) > 0).count(),
            points.iter().filter(|p| p != corner).count(),
            points.iter().filter(|p| a.contains(p)).count(),
            points.iter().filter(|p| lerp(p, corner, 0.5).x > 0).count(),
            points.iter().filter(|p| { let (x, y) = p; y > x }).count(),
            points.iter().filter(|p| is_right(p) || p.y == 0).count(),
            shapes.iter().filter(|s| s touches a || is_same(s, a) || s == b).count(),
            [true, false, false].iter().filter(|flag| !flag).count(),
        ];
        let far = distance(points.last().unwrap(), (0, 0));
    });
    assert_eq!(run.get::<Vec<f64>>("counts"), [2.0; 10]);
    assert_close(run.number("far"), 10.0);
}

#[derive(Clone, Copy)]
struct Gain(f64);

impl Mul<&Vec2> for Gain {
    type Output = f64;

    fn mul(self, vector: &Vec2) -> f64 {
        self.0 * vector.x
    }
}

impl BitXor<f64> for Gain {
    type Output = f64;

    fn bitxor(self, exponent: f64) -> f64 {
        self.0.powf(exponent)
    }
}

#[test]
fn rusts_own_operators_keep_their_meaning() {
    let run = finished(&animation! {
        let gain = Gain(3);
        let scaled = [(2, 0)].iter().map(|p| gain * p).sum();
        let raised = gain ^ 2;
        let doubled = [5].iter().map(|x| 2 **x).sum();
        let either = true ^ (raised > 10);
    });
    assert_eq!(["scaled", "raised", "doubled"].map(|name| run.number(name)), [6.0, 9.0, 10.0]);
    assert!(run.get::<bool>("either"));
}

//! A compiled loop does what the interpreter would. Each test also says how many loops are compiled.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use anim_core::language::stretch::with_compiled_loops;
use anim_core::limits::MAX_COMMANDS_AT_ONCE;
use anim_core::prelude::*;
use anim_core::{CommandKind, Pace};

use crate::both_ways::{outcome, same_both_ways};

properties! { charge: u8 = 1, trail: Vec<f64> = Vec::new() }

#[track_caller]
fn assert_logs(story: Animation, loops: usize, log: &[&str]) {
    let (outcome, compiled) = same_both_ways(&story);
    assert_eq!((outcome.error, compiled), (None, loops));
    assert_eq!(outcome.log, log);
}

/// `line` counts from that of the call.
#[track_caller]
fn assert_fails(story: Animation, line: u32, message: &str) {
    let at = std::panic::Location::caller();
    let error = same_both_ways(&story).0.error.unwrap();
    assert!(
        error.starts_with(&format!("{}:{}: {message}", at.file(), at.line() + line)),
        "{error}"
    );
}

#[derive(Clone, Debug)]
struct Body {
    pos: Vec2,
    hits: u32,
    past: Vec<i32>,
}

impl Body {
    fn push(&mut self, by: Vec2) {
        self.pos += by;
        self.past.push(by.x as i32);
    }

    fn gap(&self, other: Body) -> f64 {
        (self.pos - other.pos).length()
    }

    fn into_hits(self) -> u32 {
        self.hits
    }

    fn each(&mut self, visit: impl Fn(i32) -> f64) -> f64 {
        self.past.iter().map(|&step| visit(step)).sum()
    }
}

fn total<'a>(numbers: impl IntoIterator<Item = &'a f64>) -> f64 {
    numbers.into_iter().sum()
}

fn halve(number: &mut f64) {
    *number /= 2.0;
}

#[test]
fn each_kind_of_loop_and_branch() {
    let story = animation! {
        let log = [];
        let n = 27;
        let steps = 0;
        while n != 1 {
            if n % 2 == 0 { n /= 2; } else { n = 3 * n + 1; }
            steps += 1;
        }
        log.push(format!("{steps}"));
        let primes = [];
        for k in 2.. {
            let is_prime = true;
            for d in 2..=sqrt(k) { if k % d == 0 { is_prime = false; break; } }
            if !is_prime { continue; }
            primes.push(k);
            if primes.len() == 6 { break; }
        }
        log.push(format!("{primes:?}"));
        let (a, b) = (0, 1);
        repeat 9.5 { (a, b) = (b, a + b); }
        log.push(format!("{a}"));
        let words = "";
        while let Some(prime) = primes.pop() {
            match prime {
                2 | 3 => words += "s",
                big if big > 10 => words += "L",
                _ => { let (q, r) = (floor(prime / 4), prime % 4); words.push_str(&format!("{q}{r}")); }
            }
        }
        for (i, letter) in "ab".chars().enumerate() { words.push_str(&format!(" {letter}{i}")); }
        for x in (0..0.5).step_by(0.25) { words.push_str(&format!(" {x}")); }
        for _ in [1, 2] { words += "!"; }
        log.push(words);
    };
    assert_logs(
        story,
        7,
        &["111", "[2.0, 3.0, 5.0, 7.0, 11.0, 13.0]", "55", "LL1311ss a0 b1 0 0.25!!"],
    );
}

#[test]
fn structs_lists_and_calls_that_change_them() {
    let weights = vec![1, 10];
    let story = animation! {
        let log = [];
        let bodies = [Body { pos: (0, 0), hits: 0, past: [] }; 2];
        let (sum, half) = (0, 8);
        let ages: BTreeMap<u8, f64> = BTreeMap::new();
        let queue: VecDeque<f64> = VecDeque::new();
        let cells = Cells::new(2, 2);
        for i in 0..2 {
            bodies[i].push((3 * i, 4 * i));
            bodies[i].hits += weights[i];
            bodies[i].pos.y *= 1;
            bodies[bodies.len() - 1].past.reverse();
            sum += bodies[i].gap(bodies[0]) + bodies[i].into_hits() + total(&[half, i]);
            halve(&mut half);
            ages.insert(i, half);
            queue.push_front(queue.len());
            cells[i, 1] = i + 2;
        }
        for body in bodies { body.hits = 0; bodies.push(body); }
        log.push(format!("{sum} {ages:?} {queue:?} {} {} {}", cells[1, 1], bodies.len(), bodies[1].hits));
    };
    assert_logs(story, 2, &["29 {0: 4.0, 1: 2.0} [1.0, 0.0] 3 4 10"]);
}

#[test]
fn an_expression_may_read_a_variable_that_it_changes() {
    let story = animation! {
        let log = [];
        let xs = [0, 1, 2, 3, 0];
        repeat 1 {
            let ys = [5, 6, 1];
            log.push(format!("{} {}", xs[xs.pop().unwrap() + 1], ys[ys.pop().unwrap()] + ys.len()));
            xs.iter().for_each(|x| xs.push(x * 2));
            let points = plot(|x| ys.pop().unwrap_or(x), 0, 1, (1, 1));
            xs.swap(0, xs.len() - 1);
            log.push(format!("{xs:?} {ys:?}"));
        }
    };
    assert_logs(story, 1, &["1 8", "[6.0, 1.0, 2.0, 3.0, 0.0, 2.0, 4.0, 0.0] []"]);
    #[rustfmt::skip]
    assert_fails(animation! {
        let body = Body { pos: (0, 0), hits: 0, past: [1] };
        repeat 1 { body.each(|step| body.hits); }
    }, 2, "`body` is read in the middle of a call that changes it");
}

#[test]
fn a_rust_local_that_cannot_be_cloned_serves_both_forms() {
    fn story(weigh: impl Fn(&Vec<f64>) -> f64 + 'static) -> Animation {
        let name = String::from("four");
        animation! {
            let (log, xs) = ([""; 0], [1]);
            repeat 2 { assert!(name.len() == 4); xs.push(weigh(&xs)); }
            log.push(format!("{xs:?}"));
        }
    }
    assert_logs(story(|xs| total(xs) * 2.0), 1, &["[1.0, 2.0, 6.0]"]);
}

#[test]
fn shapes_are_added_changed_and_removed() {
    let story = animation! {
        let log = [];
        let dots = group {};
        let list = [];
        for i in 0..4 {
            let dot = circle { parent: dots, pos: (i, 2 * i), charge: i };
            list.push(dot);
            add rect { parent: dots, x: 100 };
        }
        for dot in dots { if dot.x == 100 { remove dot; } }
        for i in 0..list.len() {
            list[i].pos.y += list[i].charge;
            list[i].trail.push(list[i].y);
            if i % 2 == 0 { remove list[i]; }
            if i == 2 { add list[0]; }
        }
        for dot in dots { log.push(format!("{} {:?}", dot.pos, dot.trail)); }
    };
    assert_logs(story, 4, &["(1, 3) [3.0]", "(3, 9) [9.0]", "(0, 0) [0.0]"]);
}

#[test]
fn chance_and_physics_go_the_same_way() {
    let (outcome, loops) = same_both_ways(&animation! {
        canvas { size: (120, 120), seed: 5 }
        let log = [];
        let balls = group {};
        repeat 6 { add circle { parent: balls, pos: random_point(), acceleration: (0, 900), restitution: 0.2 }; }
        on ball in balls hits edge { bounce ball; repeat 2 { ball.velocity.x += random(-9, 9); } }
        on a in balls hits b in balls { bounce a, b; log.push(format!("{time:?}")); }
        every 200ms {
            for ball in balls {
                if random(0, 1) < 0.3 { ball.pos = random_point(); }
                log.push(format!("{:?} {:?}", ball.pos, ball.velocity));
            }
        }
        move balls for 1.1s;
    });
    assert!(outcome.error.is_none() && outcome.log.len() > 30 && loops > 6, "{outcome:?} {loops}");
}

#[test]
fn an_assignment_ends_a_tween_and_a_read_does_not() {
    let story = animation! {
        let log = [];
        let (level, kept) = (0, 0);
        let heights = [0, 0];
        meanwhile tween level to 8 over 1s ease Ease::Linear;
        meanwhile tween kept to 8 over 1s ease Ease::Linear;
        meanwhile together for i in 0..2 { tween heights[i] to 4 over 1s ease Ease::Linear; }
        wait 500ms;
        repeat 1 { log.push(format!("{kept} {heights:?}")); }
        repeat 2 { level += 1; heights[1] += 10; }
        wait 500ms;
        repeat 1 { level += 0.5; log.push(format!("{level} {kept} {heights:?}")); }
    };
    assert_logs(story, 2, &["4 [2.0, 2.0]", "6.5 8 [4.0, 22.0]"]);
}

#[test]
fn binds_see_each_change_and_end_when_assigned() {
    let story = animation! {
        let log = [];
        let (k, area) = (1, 0);
        let xs = [0, 0];
        let dot = circle {};
        bind dot.x = k * 10 + xs[1];
        bind area = k * k + dot.x;
        for i in 0..3 {
            k += 1;
            xs[1] = i;
            log.push(format!("{} {area}", dot.x));
            if i == 1 { area = -1; }
        }
        repeat 2 { k += 1; }
        wait 100ms;
        log.push(format!("{} {area}", dot.x));
    };
    assert_logs(story, 2, &["20 24", "31 40", "42 -1", "62 -1"]);
}

#[test]
fn warnings_come_for_the_same_lines_in_the_same_order() {
    let first = line!() + 4;
    let (outcome, loops) = same_both_ways(&animation! {
        let (a, b, c, sum) = (1, 1, 1, 0);
        let axes = group {};
        let with_a = |x| x * a;
        let with_b = |x| x * b;
        let with_c = |x| x * c;
        repeat 1 {
            c = with_c(2);
            (a, b) = (2, 2);
            sum += with_b(1);
            axes.stroke_width = 3;
            sum += with_a(1);
            a = 1;
        }
    });
    let line =
        |warning: &String| warning.split(':').nth(1).unwrap().parse::<u32>().unwrap() - first;
    assert_eq!((outcome.warnings.iter().map(line).collect(), loops), (vec![1, 7, 0], 1));
}

#[test]
#[rustfmt::skip]
fn a_failure_names_the_line_of_its_command() {
    assert_fails(animation! {
        let xs = [1, 2];
        for i in 0..3 {
            let before = xs[0];
            xs[i] = before;
        }
    }, 4, "index out of bounds: the len is 2 but the index is 2");
    assert_fails(animation! {
        let (xs, i) = ([1, 1], 0);
        while xs[i] > 0 {
            i += 0.5;
        }
    }, 2, "0.5 cannot be an index");
    assert_fails(animation! {
        repeat 1 {
            let none: Option<f64> = None;
            let number = none.unwrap();
        }
    }, 3, "called `Option::unwrap()` on a `None` value");
    assert_fails(animation! {
        let (dot, k) = (circle {}, 1);
        bind dot.x = 1 / k;
        repeat 1 {
            k = 0;
            let seen = dot.x;
        }
    }, 2, "`x` would be inf");
    assert_fails(animation! {
        repeat 1 {
            for i in 0 / 0..3 {}
        }
    }, 2, "a loop cannot count from NaN to 3");
}

#[test]
fn a_panic_in_rust_names_both_lines_and_what_came_before_it_stays() {
    let rust_line = line!() + 2;
    fn checked(number: f64) -> f64 {
        assert!(number < 2.0, "too large");
        number
    }
    let (outcome, _) = same_both_ways(&animation! {
        let log = [];
        wait 100ms;
        for i in 0..5 { log.push(format!("{}", checked(i))); }
    });
    let (file, line) = (file!(), rust_line + 6);
    let error = format!("{file}:{line}: too large (in Rust, at {file}:{rust_line})");
    assert_eq!((outcome.error, outcome.log), (Some(error), vec!["0".into(), "1".into()]));
}

#[test]
fn the_limit_on_commands_is_reached_at_the_same_command() {
    let story = |spare: usize| {
        let filler = MAX_COMMANDS_AT_ONCE - spare;
        animation! {
            let (log, stack) = ([""; 0], [1]);
            wait 10ms;
            repeat filler {}
            while true {
                let (a, b) = (1, 2);
                for (i, j) in [(1, 2)] {
                    if i > j { break; }
                    else if j > 0 { continue; }
                }
                match Some(a) {
                    Some(n) if n > 1 => {}
                    Some(n) => (a, b) = (b, a),
                    None => {}
                }
                stack.push(1);
                while let Some(top) = stack.pop() {
                    repeat 1 { add circle {}; }
                }
                log.push("a pass");
            }
        }
    };
    let mut errors = BTreeSet::new();
    for spare in (100..160).step_by(3) {
        let story = story(spare);
        // To interpret the filler too would take minutes.
        let (interpreted, _) = with_compiled_loops(1, || outcome(&story));
        assert_eq!(with_compiled_loops(usize::MAX, || outcome(&story)).0, interpreted);
        errors.insert(interpreted.error.unwrap());
    }
    assert!(errors.len() >= 6, "{errors:?}");
    assert!(errors.iter().all(|error| error.contains("commands have run without time passing")));
}

#[test]
fn a_loop_that_may_take_time_or_keeps_a_closure_is_interpreted_around_compiled_ones() {
    let story = animation! {
        let log = [];
        let sum = 0;
        for i in 0..3 {
            repeat 2 { sum += i; }
            wait 10ms;
        }
        let rules = [];
        for i in 0..2 { rules.push(move || i); }
        log.push(format!("{sum} {}", rules[1]()));
    };
    assert_logs(story, 3, &["6 1"]);
}

#[test]
fn a_compiled_loop_is_the_same_data() {
    let script = script! { for i in 0..3 { let twice = i * 2; } };
    let CommandKind::Block(commands) = script.kind() else { panic!("{script:?}") };
    let CommandKind::For { pace: Pace::InTurn, body, .. } = commands[0].kind() else { panic!() };
    let CommandKind::Block(body) = body.kind() else { panic!("{body:?}") };
    assert!(matches!(body[0].kind(), CommandKind::Let(first) if first.name() == "twice"));
}

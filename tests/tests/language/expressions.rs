use std::collections::HashMap;

use anim_core::prelude::*;
use anim_core::{CommandKind, prop};
use tests::{assert_at, assert_close, finished};

const COLS: usize = 10;
const SCORES: [(&str, u32); 2] = [("ada", 3), ("bob", 5)];

#[derive(Clone, Debug, PartialEq)]
struct Piece {
    x: i32,
    y: i32,
    name: String,
    marks: Vec<u8>,
}

impl Piece {
    fn new(name: &str) -> Self {
        Self { x: 0, y: 0, name: name.into(), marks: Vec::new() }
    }

    fn moved(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    fn squares(&self) -> Vec<(i32, i32)> {
        vec![(self.x, self.y), (self.x + 1, self.y)]
    }

    fn next_mark(&mut self) -> usize {
        self.marks.push(0);
        self.marks.len()
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
enum Turn {
    Left,
    By(u8),
}

fn fits(pile: &Cells, piece: Piece) -> bool {
    piece.squares().iter().all(|&(col, row)| pile.get(col.into(), row.into()) == Some(0))
}

fn stamp(pile: &mut Cells, (col, row): (usize, usize)) -> usize {
    pile[(col, row)] = 9;
    pile.count()
}

#[test]
fn there_is_one_number_type_with_units() {
    let run = finished(&animation! {
        let half = 1 / 2;
        let seconds = 2s + 250ms;
        let angle = 90deg;
        let rest = 7 % 4 - -1 + 2 * (3 + 1);
        let cut = 2.9 as usize + 3u8;
    });
    let numbers = ["half", "seconds", "angle", "rest", "cut"].map(|name| run.number(name));
    assert_eq!(numbers, [0.5, 2.25, std::f64::consts::FRAC_PI_2, 12.0, 5.0]);
}

#[test]
fn pairs_are_vectors() {
    let run = finished(&animation! {
        let v = ((1, 2) + (2, 2)) * 4 / 2 - (0, 0);
        let length = v.length();
        let unit = v.normalize();
        let turned = v.rotate(90deg);
        let dot = v.dot((1, 1));
        let (x, y) = -v;
        v.x += 1;
        let middle = lerp((0, 0), (10, 20), 0.5);
        let far = distance(middle, (8, 14)) + canvas.center.x;
    });
    assert_eq!(
        ["length", "dot", "x", "y", "far"].map(|name| run.number(name)),
        [10.0, 14.0, -6.0, -8.0, 325.0]
    );
    assert_at(run.get("unit"), (0.6, 0.8));
    assert_at(run.get("turned"), (-8, 6));
    assert_at(run.get("v"), (7, 8));
}

#[test]
fn lists_are_vecs_and_are_copied() {
    let run = finished(&animation! {
        let xs = [];
        for i in 0..4 { xs.push(i * 10); }
        let before = xs;
        xs.insert(1, 5);
        xs.swap(0, xs.len() - 1);
        let taken = xs.remove(2) + xs.pop().unwrap();
        xs[1] += xs[0];
        xs.push(xs.len());
        let limit = 20;
        let big = xs.iter().filter(|x| **x > limit).map(|x| x / 5).collect();
        let total = xs.iter().sum();
        let rows = [[0; 2]; 2];
        rows[1][0] = 7;
        rows[0].push(1);
        let tail = xs[2..];
        let has = xs.contains(&35);
        xs.sort_by(|a, b| a.total_cmp(&b));
    });
    assert_eq!(run.get::<Vec<f64>>("before"), [0.0, 10.0, 20.0, 30.0]);
    assert_eq!(run.get::<Vec<f64>>("xs"), [3.0, 20.0, 30.0, 35.0]);
    assert_eq!(run.get::<Vec<f64>>("big"), [6.0, 7.0]);
    assert_eq!(run.get::<Vec<f64>>("tail"), [20.0, 3.0]);
    assert_eq!(run.get::<Vec<Vec<f64>>>("rows"), [vec![0.0, 0.0, 1.0], vec![7.0, 0.0]]);
    assert_eq!((run.number("taken"), run.number("total"), run.get("has")), (10.0, 88.0, true));
}

#[test]
fn rust_names_are_used_as_they_are_and_numbers_convert() {
    let count = 3;
    let offsets = vec![1.5_f32, 2.5];
    let double = |n: u8| n * 2;
    let label = String::from("row");
    let run = finished(&animation! {
        let sum = COLS / 4 + i32::MAX - std::i32::MAX;
        for i in 0..count { sum += double(i); }
        for offset in offsets { sum += offset + offsets[0]; }
        let names = [];
        for (i, (name, score)) in SCORES.iter().enumerate() { names.push(format!("{label} {i}: {name} {:.1}", score / 2)); }
        let backwards = [];
        for i in (0..=4).rev().step_by(2) { backwards.push(i); }
        let ages: HashMap<String, u8> = HashMap::new();
        ages.insert("ada", 36);
        let age = ages["ada"] + 0.5;
        let small: Vec<u8> = [1, 2];
        let width = 4;
        let padded = format!("{count:>width$}|{{}}");
    });
    assert_eq!(run.number("sum"), 2.5 + 6.0 + 7.0);
    assert_eq!(run.get::<Vec<String>>("names"), ["row 0: ada 1.5", "row 1: bob 2.5"]);
    assert_eq!(run.get::<Vec<f64>>("backwards"), [4.0, 2.0, 0.0]);
    assert_eq!(
        (run.number("age"), run.get("small"), run.get("padded")),
        (36.5, vec![1u8, 2], "   3|{}".to_owned())
    );
    assert_eq!((label.len(), offsets.len()), (3, 2), "locals are cloned, not moved");
}

#[test]
fn any_rust_value_lives_in_a_let() {
    let run = finished(&animation! {
        let pile = Cells::new(4, 2);
        let piece = Piece::new("bar");
        repeat 5 { if fits(&pile, piece.moved(1, 0)) { piece = piece.moved(1, 0); } }
        piece.y += 1;
        piece.name = "rod";
        piece.marks.push(7);
        let marks = piece.next_mark() * 10 + piece.next_mark();
        for (col, row) in piece.squares() { pile[col, row] = 2; }
        let filled = stamp(&mut pile, (0, pile[3, 1] - 2));
        let other = Piece { x: 9, ..piece };
    });
    let piece = Piece { x: 2, y: 1, name: "rod".into(), marks: vec![7, 0, 0] };
    assert_eq!(run.get::<Piece>("other"), Piece { x: 9, ..piece.clone() });
    assert_eq!(run.get::<Piece>("piece"), piece);
    assert_eq!(run.get::<Cells>("pile"), Cells::from_art("9...\n..22"));
    assert_eq!((run.number("marks"), run.number("filled")), (23.0, 3.0));
}

#[test]
fn if_and_match_work_as_in_rust() {
    let run = finished(&animation! {
        let seen = [];
        for turn in [Turn::Left, Turn::By(2), Turn::By(9)] {
            match turn {
                Turn::By(n) if n > 5 => seen.push("far"),
                Turn::By(n) => { seen.push(format!("by {}", n / 4)); }
                _ => seen.push(if turn == Turn::Left { "left" } else { "?" }),
            }
        }
        let stack = [1, 2, 3];
        let total = 0;
        while let Some(top) = stack.pop() { total = total * 10 + top; }
        let word = match total { 0 | 1 => "few", 321 => "all", _ => "some" };
        let best = None;
        if let Some(first) = seen.first() { best = Some(first.len()); }
        let is_all = matches!(word, "all") && { let half = total / 2; half > 160 };
    });
    assert_eq!(run.get::<Vec<String>>("seen"), ["left", "by 0.5", "far"]);
    assert_eq!(
        (run.get("word"), run.get("best"), run.get("is_all")),
        ("all".to_owned(), Some(4.0), true)
    );
}

#[test]
fn own_names_win_over_given_ones_and_commands() {
    fn distance(a: u8, b: u8) -> u8 {
        a.abs_diff(b)
    }
    let dt = 9;
    let run = finished(&animation! {
        let time = 1;
        let floor = rect { pos: (0, 2) };
        let text = "a";
        let path = [3];
        let stop = 4;
        let wait = [5];
        let (to, over, edge, until) = (6, 0, 7, 0);
        stop = stop + time;
        stop += floor.y;
        wait[0] = wait[0] + path[0];
        wait.push(distance(3, 5) + dt + edge);
        until = 1;
        tween time to to over over;
        let label = text { text: text };
    });
    assert_eq!(["stop", "time", "until"].map(|name| run.number(name)), [7.0, 6.0, 1.0]);
    assert_eq!(run.get::<Vec<f64>>("wait"), [8.0, 18.0]);
    assert_eq!(run.shape("label").property(prop::TEXT), "a");
}

#[test]
fn each_let_is_a_new_variable_that_ends_with_its_block() {
    let run = finished(&animation! {
        let x = 1;
        let seen = [];
        { let x = x + 1; seen.push(x); }
        together for i in 0..3 { let own = i * 2; wait 1s; seen.push(own + x); }
        let x = "shadowed";
    });
    assert_eq!(run.get::<Vec<f64>>("seen"), [2.0, 1.0, 3.0, 5.0]);
    assert_eq!(run.get::<String>("x"), "shadowed");
}

#[test]
fn colours_and_maths_are_given() {
    let run = finished(&animation! {
        let colours = [hex("#f80"), rgb(255, 136, 0), rgba(1, 2, 3, 0.2), hsl(120, 1, 0.25), hsl(-60, 1, 0.5), REBECCAPURPLE];
        let sum = sin(PI / 2) + cos(0) + tan(45deg) + atan2(1, 0) * 2 / PI + sqrt(9) + abs(-1) + floor(1.5) + ceil(1.5) + round(2.5)
            + min(1, 2) + max(1, 2) + clamp(9, 0, 4) + pow(2, 3) + lerp(0, 10, 0.1) + dt * 60;
    });
    let colours: Vec<String> =
        run.get::<Vec<Color>>("colours").iter().map(Color::to_string).collect();
    assert_eq!(
        colours,
        ["#ff8800ff", "#ff8800ff", "#01020333", "#008000ff", "#ff00ffff", "#663399ff"]
    );
    assert_close(run.number("sum"), 31.0);
}

#[test]
fn a_program_is_data_with_its_source_and_lines() {
    let first_line = line!() + 2;
    let story = animation! {
        let speed = 3;
        wait speed * 2s;
    };
    let CommandKind::Block(commands) = story.story().kind() else { panic!("the story is a block") };
    let CommandKind::Wait(seconds) = commands[1].kind() else { panic!("the second command waits") };
    assert_eq!(format!("{seconds:?}"), "speed * 2s");
    assert_eq!(
        (commands[0].location().file(), commands[0].location().line()),
        (file!(), first_line)
    );
}

#[derive(Clone, Default)]
struct Tally(u32);

impl Tally {
    fn round(&mut self) {
        self.0 += 1;
    }

    fn push(self, more: u32) -> Self {
        Self(self.0 + more)
    }
}

fn or_zero(count: Option<u32>) -> u32 {
    count.unwrap_or(0)
}

#[test]
fn own_methods_may_share_a_name_with_rusts() {
    let run = finished(&animation! {
        let tally: Tally = Default::default();
        tally.round();
        let total = tally.push(2).0 + tally.0;
    });
    assert_eq!(run.number("total"), 4.0);
}

#[test]
fn lists_of_numbers_sort_and_search() {
    let run = finished(&animation! {
        let xs = [3, 1, 0 / 0, 2, 9];
        xs.sort();
        xs.drain(3..);
        let top = xs.iter().max().unwrap();
        let points = [(5, 0), (1, 0)];
        points.sort_by_key(|point| point.x);
        let words = "to be".split(' ').collect();
        let names = ["a", "b"];
        let found = names.contains(&"a") && (0..4).contains(&top) && !(0..3).contains(&top);
        let label = text { text: words[1].chars().rev().collect() };
        let (a, b) = (1, "2.5".parse().unwrap());
        (a, b) = (b, a);
    });
    assert_eq!(
        (run.get::<Vec<f64>>("xs"), run.get::<Vec<Vec2>>("points")[0].x),
        (vec![1.0, 2.0, 3.0], 1.0)
    );
    assert_eq!((run.get("found"), run.shape("label").property(prop::TEXT)), (true, "eb".into()));
    assert_eq!([run.number("a"), run.number("b")], [2.5, 1.0]);
}

#[test]
fn numbers_convert_inside_options_and_lists() {
    const CORNERS: [(f32, i32); 3] = [(0.0, 0), (4.0, 0), (0.0, 3)];
    let run = finished(&animation! {
        let index: Option<usize> = None;
        index = Some(or_zero(Some(2)));
        let piece = Piece { marks: [1, 2], ..Piece::new("bar") };
        let total = 0;
        if let Some(at) = index && at > 1 && piece.marks[1] == 2 { total = at; }
        let all = group {};
        let wedge = polygon { parent: all, points: CORNERS };
        let is_in = wedge.parent == all;
    });
    assert_eq!(
        (run.number("total"), run.get("is_in"), run.shape("wedge").property(prop::RIGHT)),
        (2.0, true, 4.0)
    );
}

fn sampled(curve: impl Fn(f64) -> f64 + Clone + 'static, dot: ShapeRef) -> Command {
    script! { dot.y = curve(3); }
}

#[test]
fn a_kept_closure_has_copies_of_its_variables() {
    let offset = 100;
    let run = finished(&animation! {
        let (gain, dot) = (2, circle {});
        let scaled = |x| x * gain + offset;
        gain = 5;
        dot.x = scaled(1);
        play sampled(move |x| sqrt(x * x) * gain, dot);
    });
    assert_at(run.shape("dot").pos(), (102, 15));
}

#[test]
fn a_story_can_come_from_a_macro_and_carry_comments() {
    macro_rules! twice {
        ($name:ident = $first:expr, $body:block) => {
            animation! {
                /// Counts.
                let $name = $first * 2;
                repeat 2 $body
            }
        };
    }
    assert_eq!(
        finished(&twice!(n = 1 + 2, {
            n += 1;
        }))
        .number("n"),
        8.0
    );
}

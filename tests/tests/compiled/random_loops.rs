//! Random stories compile, and do the same with their loops compiled and interpreted.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const STORIES: usize = 24;

const PROGRAM: &str = r#"
#![allow(dead_code)]
use anim_core::prelude::*;
mod both_ways;

#[derive(Clone, Debug)]
struct Tally { count: f64, pos: Vec2 }

impl Tally {
    fn next(&mut self, by: f64) -> f64 { self.count += by; self.count }
    fn reach(&self, from: f64) -> f64 { self.pos.x - from }
}

fn slot(number: f64) -> f64 { if number.is_finite() { number.abs().floor() % 3.0 } else { 0.0 } }
fn tame(number: f64) -> f64 { if number.is_finite() { number % 100.0 } else { 1.0 } }
fn negate(number: &mut f64) -> f64 { *number = -*number; *number }
fn first<T: Copy>(items: &[T]) -> T { items[0] }

fn main() {
    for (number, story) in STORIES.iter().enumerate() {
        eprintln!("story {number}");
        let (outcome, loops) = both_ways::same_both_ways(&story());
        println!("{loops} {}", outcome.error.is_some());
    }
}
"#;

const BEFORE: &str = "
let log: Vec<String> = [];
let (a, b, c) = (1, 2, 3);
let v = (1, 2);
let xs = [3, 1, 2];
let tally = Tally { count: 0, pos: (5, 5) };
let dots = group {};
let dot = circle { parent: dots };
let pair = [circle { parent: dots, x: 50 }, rect { x: 90 }];
";

/// Each story has some of these.
const SURROUNDINGS: &[&str] = &[
    "meanwhile tween a to 9 over 60ms;",
    "meanwhile tween xs[1] to -4 over 60ms;",
    "meanwhile tween tally.pos to (0, 9) over 200ms;",
    "meanwhile tween dot.y to 40 over 200ms;",
    "bind dot.x = tame(b + xs[0]);",
    "bind pair[1].y = tame(tally.count + v.x);",
    "bind c = a + dot.y;",
    "bind v.y = b;",
    "let kept = |x| x + b + xs[0];",
    "on dot hits pair { log.push(format!(\"hit {time:?}\")); }",
];

/// In these, `N` is a number, `V` a vector, `T` a test, `L` a block in a loop and `B` any other.
const NUMBERS: &[&str] = &[
    "(N + N)",
    "(N * N)",
    "(N - N)",
    "(N / N)",
    "sin(N)",
    "xs[slot(N)]",
    "xs.len()",
    "first(&xs)",
    "tally.next(N)",
    "tally.reach(N)",
    "negate(&mut b)",
    "negate(&mut xs[slot(N)])",
    "V.length()",
    "pair[slot(N) % 2].y",
    "(if T { N } else { N })",
    "xs.iter().map(|x| x * N).sum()",
    "random(0, 5)",
    "kept(N)",
];
const SIMPLE_NUMBERS: &[&str] =
    &["a", "b", "c", "2", "0.5", "v.x", "v.y", "dot.x", "tally.count", "time"];
const VECTORS: &[&str] = &["v", "(N, N)", "(v * N)", "tally.pos", "dot.pos", "v.rotate(N)"];
const TESTS: &[&str] =
    &["N < N", "N >= N", "xs.contains(&N)", "(N > 0 && N < 9)", "(dot touches pair)"];
const ASSIGNMENTS: &[&str] = &[
    "a = N;",
    "b += N;",
    "c -= N;",
    "v = V;",
    "v.y *= N;",
    "xs[slot(N)] = N;",
    "xs[slot(N)] += N;",
    "tally.pos += V;",
    "tally.pos.x = N;",
    "tally.next(N);",
    "(a, b) = (N, N);",
    "xs.swap(slot(N), 0);",
    "xs.push(N); xs.remove(0);",
    "dot.y = tame(N);",
    "dot.pos.x += tame(N);",
    "pair[0].x = tame(N);",
    "let a = N;",
    "let xs = [N, 1, N];",
    "let (b, c) = V;",
    "remove dot;",
    "add dot;",
    "add circle { x: tame(N) };",
    "log.push(format!(\"{:?}\", N));",
    "a = xs[slot(N) * 1.5];",
];
const BRANCHES: &[&str] = &[
    "if T B",
    "if T B else B",
    "if T { break; }",
    "if T { continue; }",
    "if let Some(c) = xs.iter().copied().find(|x| *x > N) B",
    "match slot(N) { 0 => B a if T => B _ => {} }",
];
const LOOPS: &[&str] = &[
    "for a in 0..slot(N) + 1 L",
    "for c in xs L",
    "for (b, c) in xs.iter().enumerate() L",
    "for dot in dots L",
    "repeat 2 L",
    "{ let left = 2; while left > 0 && T { left -= 1; B } }",
];

struct Writer(Xoshiro256PlusPlus);

impl Writer {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn one_of(&mut self, forms: &[&str], depth: usize) -> String {
        let form = forms[self.below(forms.len())];
        let (mut text, depth) = (String::new(), depth.saturating_sub(1));
        for (at, letter) in form.char_indices() {
            let is_a_word = form[at + 1..].starts_with(char::is_alphabetic);
            text += &match letter {
                _ if is_a_word => letter.into(),
                'N' if depth == 0 || self.below(2) == 0 => self.one_of(SIMPLE_NUMBERS, 0),
                'N' => self.one_of(NUMBERS, depth.min(2)),
                'V' => self.one_of(VECTORS, depth),
                'T' => self.one_of(TESTS, depth),
                'B' | 'L' => self.block(depth),
                _ => letter.into(),
            };
        }
        text
    }

    fn block(&mut self, depth: usize) -> String {
        let mut text = String::from("{\n");
        for _ in 0..1 + self.below(depth + 1) {
            let forms = match self.below(6) {
                0 if depth > 1 => LOOPS,
                1 | 2 if depth > 1 => BRANCHES,
                _ => ASSIGNMENTS,
            };
            text += &self.one_of(forms, if forms == ASSIGNMENTS { 3 } else { depth });
            text += "\n";
        }
        text + "}"
    }

    fn story(&mut self) -> String {
        let surroundings: Vec<_> = SURROUNDINGS.iter().filter(|_| self.below(3) == 0).collect();
        let surroundings: String = surroundings.iter().map(|line| format!("{line}\n")).collect();
        let loops = [(); 2].map(|()| self.one_of(LOOPS, 4)).join("\n");
        let note = "log.push(format!(\"{a:?} {b:?} {c:?} {v:?} {xs:?} {tally:?} {:?} {:?}\", dot.pos, pair[1].pos));";
        let before = format!("{BEFORE}let kept = |x| x;\n{surroundings}");
        format!("|| animation! {{{before}repeat 3 {{\nwait 40ms;\n{loops}\n{note}\n}}\n}},\n")
    }
}

/// The builds of the engine that this test may have been linked with, likeliest first.
fn engines() -> Vec<PathBuf> {
    let changed = |path: &Path| path.metadata().unwrap().modified().unwrap();
    let test = std::env::current_exe().unwrap();
    let is_engine = |path: &PathBuf| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with("libanim_core-")
            && name.ends_with(".rlib")
            && changed(path) <= changed(&test)
    };
    let files = fs::read_dir(test.parent().unwrap()).unwrap().map(|entry| entry.unwrap().path());
    let mut engines: Vec<_> = files.filter(is_engine).collect();
    engines.sort_by_key(|path| std::cmp::Reverse(changed(path)));
    engines
}

fn build(source: &Path, program: &Path) {
    for engine in engines() {
        let output = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
            .args([Path::new("--edition=2024"), source, Path::new("-o"), program])
            .arg(format!("--extern=anim_core={}", engine.display()))
            .arg(format!("-Ldependency={}", engine.parent().unwrap().display()))
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        // It is missing from a build that is not for tests.
        if !errors.contains("with_compiled_loops") {
            return assert!(output.status.success(), "{errors}");
        }
    }
    panic!("no build of the engine has the feature `validate`");
}

#[test]
fn random_loops_do_the_same_compiled_and_interpreted() {
    let seed = std::env::var("ANIM_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut writer = Writer(Xoshiro256PlusPlus::seed_from_u64(seed));
    let stories: String = (0..STORIES).map(|_| writer.story()).collect();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("random_loops");
    let (source, program) = (folder.join("main.rs"), folder.join("main.exe"));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("both_ways.rs"), include_str!("both_ways.rs")).unwrap();
    fs::write(&source, format!("{PROGRAM}const STORIES: &[fn() -> Animation] = &[\n{stories}];"))
        .unwrap();
    build(&source, &program);

    let output = Command::new(program).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "in {}:\n{errors}", source.display());
    let results = String::from_utf8(output.stdout).unwrap();
    let sound = results.lines().filter(|line| !line.starts_with("0 ") && line.ends_with("false"));
    assert!(sound.count() > STORIES / 2, "too few ran a compiled loop and ended:\n{results}");
}

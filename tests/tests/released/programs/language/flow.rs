//! The commands that combine others, expressions, and input.

use anim_core::prelude::*;
use std::collections::BTreeMap;

fn count_up(counter: ShapeRef, times: u32) -> Command {
    script! { repeat times { wait 30ms; counter.value += 1; } }
}

pub fn tasks() -> Animation {
    animation! {
        let (order, frames, ticks, period) = ("".to_string(), 0, 0, 100ms);
        let counter = group {};
        every frame { frames += 1; }
        every period { ticks += 1; period *= 1.1; }
        on ticks == 3 { order.push('!'); }
        meanwhile play count_up(counter, 5);
        together { { wait 50ms; order.push('a'); } { wait 50ms; order.push('b'); } order.push('c'); }
        race { { wait 70ms; order.push('d'); } { wait 71ms; order.push('e'); } wait forever; }
        together for letter in ['f', 'g'] { wait 10ms; order.push(letter); }
        stagger 25ms for n in 1..=3 { wait 40ms; order.push_str(&format!("{n}")); }
        for n in 0..9 {
            if n == 1 { continue; } else if n == 4 { break; }
            wait -1;
            order.push('h');
        }
        while ticks < 4 { wait 15ms; }
        repeat { order.push('i'); } for 60ms;
        repeat { play count_up(counter, 1); } until counter.value >= 8;
        { every 20ms { order.push('j'); } until ticks > 5; wait 300ms; }
        match ticks { 0 => wait 1s, n if n > 3 => { wait 10ms; order.push('k'); } _ => {} }
        let ended_at = time;
        meanwhile { wait 100ms; stop; }
        wait until false;
    }
}

#[derive(Clone, Debug)]
struct Piece { col: i32, name: String, marks: Vec<u8> }

impl Piece {
    fn moved(self, by: i32) -> Self { Self { col: self.col + by, ..self } }
    fn mark(&mut self) -> usize { self.marks.push(1); self.marks.len() }
}

fn stamp(cells: &mut Cells, (col, row): (usize, usize)) {
    cells[(col, row)] = 9;
}

fn apply(function: impl Fn(f64) -> f64) -> f64 {
    function(3.0)
}

pub fn expressions() -> Animation {
    let (count, label) = (3_u8, String::from("row"));
    animation! {
        canvas { size: (300, 200), fps: 50, seed: 11 }
        let numbers = [1 / 2, 2s + 250ms, 90deg, 7 % 4 - -1, 2.9 as usize + count, dt, PI, TAU];
        let trig = [sin(1), cos(1), tan(1), atan2(1, 2)];
        let powers = [sqrt(2), pow(2, 0.3), exp(1), ln(3)];
        let rounded = [abs(-1), floor(1.5), ceil(1.5), round(2.5), min(1, 2), max(1, 2), clamp(9, 0, 4), lerp(0, 10, 0.1)];
        let v = ((1, 2) + (2, 2)) * 4 / 2 - canvas.center / 100;
        let vectors = [v.normalize(), v.rotate(1)];
        let measures = [v.length(), v.angle(), v.dot(canvas.size), distance(v, (0, 0))];
        let colors = [hex("#f80"), rgb(255, 136, 0), rgba(1, 2, 3, 0.2), hsl(200, 0.7, 0.4), TRANSPARENT];
        let chance = [random(2, 3), random_int(0, 1000), random_point().x];
        let xs = [];
        for i in (0..=8).rev().step_by(2) { xs.push(i); }
        let copy = xs;
        xs.sort();
        xs.swap(0, xs.len() - 1);
        xs[1] += xs.pop().unwrap() + xs.iter().max().unwrap();
        let big = xs.iter().filter(|x| **x > 5).map(|x| x / 4).collect();
        let rows = [[0; 2]; 2];
        rows[1][0] = 7;
        let points = [(5, 0), (1, 0)];
        points.sort_by_key(|point| point.x);
        let total = 0;
        while let Some(top) = copy.pop() { total = total * 10 + top; }
        let word = match total { 0 | 1 => "few", _ => "many" };
        let is_many = matches!(word, "many") && { let half = total / 2; half > 160 };
        let piece = Piece { col: 1, name: "bar", marks: [4] };
        piece = piece.moved(2);
        piece.col += piece.mark();
        let ages: BTreeMap<String, u8> = BTreeMap::new();
        ages.insert("ada", 36);
        let shown = format!("{label} {piece:?} {:>6.1}", ages["ada"] / 5);
        let cells = Cells::new(3, 2);
        stamp(&mut cells, (2, 1));
        cells[0, 0] = cells.cols() + cells.rows() + cells.count();
        let small: Vec<u8> = [1, 2];
        let kept = |x| x * 2 + count;
        let called = [kept(1), apply(|x| x + total)];
        let (a, b) = (1, 2);
        (a, b) = (b, a);
    }
}

pub fn input() -> Animation {
    animation! {
        let (presses, releases, held_for, pointer, clicked) = (0, 0, 0, mouse.pos, (0, 0));
        camera.zoom = 2;
        on pressed(Key::J) || pressed(Key::Left) { presses += 1; }
        on released(Key::Left) && presses > 1 { releases += 1; }
        on pressed(Mouse::Left) { clicked = mouse.pos; }
        every frame { pointer = mouse.pos; if held(Key::Left) { held_for += dt; } }
        let drawn = random(0, 1);
        wait until released(Mouse::Left);
    }
}

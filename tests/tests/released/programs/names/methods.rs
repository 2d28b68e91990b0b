//! Methods with the names of later ones.

use anim_core::prelude::*;

#[derive(Clone, Default)]
struct Changing(Vec<f64>);

#[derive(Clone)]
struct Reading(f64);

macro_rules! methods {
    ($($name:ident $number:literal)*) => {
        impl Changing {
            $(fn $name(&mut self, by: u8) -> usize { self.0.push($number + f64::from(by)); self.0.len() })*
        }

        impl Reading {
            $(fn $name(&self) -> f64 { self.0 + $number })*
        }
    };
}

methods! {
    within 10.0 nearest 20.0 all_at 30.0 to_world 40.0 to_local 50.0 with_stops 60.0
    placed_outline 70.0 union 80.0 intersection 90.0 difference 100.0 xor 110.0 angle_at 120.0
    part 130.0 parts 140.0 letters 150.0 words 160.0 lines 170.0 point_of 180.0 to_pos 190.0
    to_value 200.0 plot 210.0 curve 220.0 area 230.0 area_between 240.0 polyline 250.0 contour 260.0
    cell_at 270.0 center_of 280.0 apply_impulse 290.0 iter 300.0 or 310.0
}

trait Points {
    fn nearest(&self, to: Vec2) -> Vec2;
    fn shuffled(&mut self);
}

impl Points for Vec<Vec2> {
    fn nearest(&self, to: Vec2) -> Vec2 {
        *self.iter().min_by(|a, b| distance(**a, to).total_cmp(&distance(**b, to))).unwrap()
    }

    fn shuffled(&mut self) {
        self.rotate_left(1);
    }
}

pub fn story() -> Animation {
    animation! {
        let (changing, reading) = (Changing::default(), Reading(0.5));
        changing.within(0); changing.nearest(1); changing.all_at(2); changing.to_world(3);
        changing.to_local(4); changing.with_stops(5); changing.placed_outline(6); changing.union(0);
        changing.intersection(1); changing.difference(2); changing.xor(3); changing.angle_at(4);
        changing.part(5); changing.parts(6); changing.letters(0); changing.words(1);
        changing.lines(2); changing.point_of(3); changing.to_pos(4); changing.to_value(5);
        changing.plot(6); changing.curve(0); changing.area(1); changing.area_between(2);
        changing.polyline(3); changing.contour(4); changing.cell_at(5); changing.center_of(6);
        changing.apply_impulse(0); changing.iter(1); changing.or(2);
        let count = changing.part(1) + changing.nearest(2);
        let nested = [changing];
        nested[0].within(3);
        let (changed, changed_inside) = (changing.0, nested[0].0.len());
        let read = [
            reading.within(), reading.nearest(), reading.all_at(), reading.to_world(),
            reading.to_local(), reading.with_stops(), reading.placed_outline(), reading.union(),
            reading.intersection(), reading.difference(), reading.xor(), reading.angle_at(),
            reading.part(), reading.parts(), reading.letters(), reading.words(), reading.lines(),
            reading.point_of(), reading.to_pos(), reading.to_value(), reading.plot(),
            reading.curve(), reading.area(), reading.area_between(), reading.polyline(),
            reading.contour(), reading.cell_at(), reading.center_of(), reading.apply_impulse(),
            reading.iter(), reading.or(),
        ];

        let points = [(0, 0), (10, 0), (0, 30)];
        points.shuffled();
        let close = points.nearest((8, 1));
        let poem = format!("one\ntwo");
        let of_rust = [poem.lines().count(), points.iter().count(), [1].pop().or(Some(2)).unwrap()];
        let joined = ["a", "b"].join("-");
    }
}

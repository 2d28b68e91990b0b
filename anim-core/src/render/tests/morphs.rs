use super::*;
use crate::colors::{BLUE, GOLD, RED};
use crate::scene::{Morph, MorphStyle};
use crate::{Arrow, Cells, Gradient, points};

const SHAPES: [fn(&mut Scene) -> NodeId; 9] = [
    |scene| add!(scene, Circle, Radius: 20, Fill: RED),
    |scene| add!(scene, Rect, Size: (40, 20), Corner: 4, Fill: BLUE, Stroke: WHITE, Opacity: 0.7),
    |scene| {
        let fill = Gradient::radial(Vec2::new(5.0, 0.0), 20.0, vec![GOLD, RED]);
        add!(scene, Polygon, Points: points::star(5, 25.0, 10.0), Fill: fill)
    },
    |scene| add!(scene, Text, Text: "Bi8", FontSize: 30, Fill: WHITE),
    |scene| add!(scene, Path, Svg: "M-20 0 Q0 30 20 0 M0 0 v-20", Stroke: GOLD, StrokeWidth: 3),
    |scene| add!(scene, Line, To: (25, 10), Stroke: WHITE, Arrow: Arrow::End),
    |scene| add!(scene, Ellipse, Stroke: WHITE, Dash: vec![5.0]),
    |scene| add!(scene, Grid, Cells: Cells::from_art("#.\n##")),
    |scene| {
        let group = add!(scene, Group);
        let parent = scene.handle(group);
        add!(scene, Circle, Fill: GOLD, X: 9, Parent: parent);
        group
    },
];

fn morphed(scene: &Scene, from: NodeId, into: NodeId, progress: f64) -> Frame {
    let mut scene = scene.clone();
    set!(scene, into, Visible: false);
    scene[from].morph = Some(Box::new(Morph::new(&scene, from, into, MorphStyle::OfItsKind)));
    set!(scene, from, MorphProgress: progress);
    draw(&scene)
}

fn without(scene: &Scene, id: NodeId) -> Frame {
    let mut scene = scene.clone();
    scene.detach(id);
    draw(&scene)
}

#[test]
fn every_pair_is_seamless_at_both_ends_across_parents() {
    for (first, second) in (0..SHAPES.len()).flat_map(|a| (0..SHAPES.len()).map(move |b| (a, b))) {
        let mut scene = stage(130, 80);
        let left = add!(scene, Group, Pos: (30, 40), Rotation: 0.3, Scale: 0.9);
        let right = add!(scene, Group, Pos: (95, 40), Rotation: -1.0, Scale: 1.2, Opacity: 0.8);
        let (from, into) = (SHAPES[first](&mut scene), SHAPES[second](&mut scene));
        let (left, right) = (scene.handle(left), scene.handle(right));
        set!(scene, from, Parent: left, X: 2);
        set!(scene, into, Parent: right, Rotation: 0.5);
        for (progress, gone) in [(0.0, into), (1e-5, into), (1.0 - 1e-5, from), (1.0, from)] {
            let (frame, alone) = (morphed(&scene, from, into, progress), without(&scene, gone));
            let gap = |(x, y)| (coverage(&frame, x, y) - coverage(&alone, x, y)).abs();
            let case = format!("{first} into {second} at {progress}");
            if progress.fract() == 0.0 {
                assert!(difference(&frame, &alone) <= 3, "{case}");
            }
            // A closed outline that is cut open lacks one join.
            assert!(places(&frame).filter(|&at| gap(at) > 0.15).count() <= 4, "{case}");
        }
    }
}

#[test]
fn half_way_it_has_the_middle_place_size_and_style() {
    let mut scene = stage(120, 60);
    let from = add!(scene, Circle, Pos: (20, 30), Radius: 10, Fill: WHITE, Opacity: 0.6);
    let into = add!(scene, Circle, Pos: (100, 30), Radius: 15, Scale: 2, Fill: WHITE);
    let mut middle = stage(120, 60);
    add!(middle, Circle, Pos: (60, 30), Radius: 20, Fill: WHITE, Opacity: 0.8);
    assert!(difference(&morphed(&scene, from, into, 0.5), &draw(&middle)) <= 16);
}

#[test]
fn it_does_not_twist_whatever_the_order_of_the_points() {
    for sides in [7, 90] {
        let corners = points::regular_polygon(sides, 25.0);
        let mut reordered: Vec<Vec2> = corners.iter().rev().copied().collect();
        reordered.rotate_left(sides / 2);
        let mut scene = stage(60, 60);
        let from = add!(scene, Polygon, Pos: (30, 30), Points: corners, Fill: WHITE);
        let into = add!(scene, Polygon, Pos: (30, 30), Points: reordered, Fill: WHITE);
        assert!(difference(&morphed(&scene, from, into, 0.5), &without(&scene, into)) <= 6);
    }
}

#[test]
fn holes_stay_holes() {
    let mut scene = stage(80, 80);
    let from = add!(scene, Text, Pos: (40, 40), Text: "O", FontSize: 70, Fill: WHITE);
    let into =
        add!(scene, Path, Pos: (40, 40), Svg: "M-9-9h18v18h-18z M-30-30v60h60v-60z", Fill: WHITE);
    let frame = morphed(&scene, from, into, 0.5);
    assert_eq!([coverage(&frame, 40, 40), coverage(&frame, 60, 40)], [0.0, 1.0]);
}

#[test]
fn a_morph_that_takes_over_starts_from_what_shows() {
    let mut scene = stage(80, 80);
    let [from, first, second] = [0, 1, 3].map(|index| SHAPES[index](&mut scene));
    for id in [from, first, second] {
        set!(scene, id, Pos: (40, 40), Visible: id == from);
    }
    scene[from].morph = Some(Box::new(Morph::new(&scene, from, first, MorphStyle::OfItsKind)));
    set!(scene, from, MorphProgress: 0.6);
    assert_eq!(morphed(&scene, from, second, 0.0), draw(&scene));
}

//! Each sample, built from `Shape`, `Command` and `Condition`, gives the frames of its macro form.

use anim_core::prelude::*;
use anim_core::testing::TestRun;
use anim_core::{Canvas, Each, Edge, Expr, Kind, Pace, Party, Targets, Var, prop};

use crate::demo;

fn assert_same_frames(by_macro: &Animation, by_hand: &Animation) {
    let mut runs = [by_macro, by_hand].map(TestRun::new);
    let [mut one, mut other] = [Renderer::new(), Renderer::new()];
    loop {
        assert!(
            one.draw(runs[0].scene()) == other.draw(runs[1].scene()),
            "frame {} differs",
            runs[0].frame()
        );
        let [goes_on, also_goes_on] = runs.each_mut().map(TestRun::step);
        assert_eq!(goes_on, also_goes_on);
        if !goes_on {
            return;
        }
    }
}

fn paper() -> Canvas {
    Canvas::new().size((600, 400)).background(hex("#f6f3ec"))
}

fn circle(radius: i32, pos: (i32, i32), fill: Color) -> Shape {
    Shape::new(Kind::Circle).with(prop::RADIUS, radius).with(prop::POS, pos).with(prop::FILL, fill)
}

fn rect(size: (i32, i32), pos: (i32, i32), fill: Color) -> Shape {
    Shape::new(Kind::Rect).with(prop::SIZE, size).with(prop::POS, pos).with(prop::FILL, fill)
}

#[test]
fn wall_bounce() {
    let (ball, wall) = (Var::new("ball"), Var::new("wall"));
    let story = [
        Command::add_as(ball, circle(20, (80, 100), RED).with(prop::VELOCITY, (200, 40))),
        Command::add_as(wall, rect((40, 320), (480, 200), BLUE)),
        Command::move_shape(ball).until(Condition::hits(ball, wall)),
        Command::bounce(ball),
        Command::remove(wall),
        Command::move_shape(ball).until(Condition::hits(ball, Edge::Left)),
    ];
    assert_same_frames(&demo::wall_bounce::story(), &Animation::new(paper(), story));
}

#[test]
fn random_jumps() {
    let ball = Var::new("ball");
    let hop = Command::block([Command::wait(0.5), Command::jump_to(ball, random_point())]);
    let story = [
        Command::add_as(ball, circle(30, (300, 200), PURPLE)),
        Command::forever(hop).until(Condition::hits(ball, Edge::Top)),
    ];
    assert_same_frames(&demo::random_jumps::story(), &Animation::new(paper().seed(8), story));
}

#[test]
fn drop_and_slide() {
    let [ball, floor, block] = ["ball", "floor", "block"].map(Var::new);
    let story = [
        Command::add_as(ball, circle(20, (120, 60), ORANGE).with(prop::VELOCITY, (0, 200))),
        Command::add_as(floor, rect((520, 30), (300, 335), GREEN)),
        Command::move_shape(ball).until(Condition::hits(ball, floor)),
        Command::add_as(block, rect((40, 120), (480, 260), RED)),
        Command::assign::<Vec2>(ball.property(prop::VELOCITY), (200, 0)),
        Command::move_shape(ball).until(Condition::hits(ball, block)),
        Command::jump_to(ball, random_point()),
    ];
    assert_same_frames(&demo::drop_and_slide::story(), &Animation::new(paper(), story));
}

#[test]
fn breakout() {
    let [ball, bricks, brick] = ["ball", "bricks", "brick"].map(Var::<ShapeRef>::new);
    let [row, col] = ["row", "col"].map(Var::new);
    let one_brick = Shape::new(Kind::Rect)
        .with(prop::PARENT, bricks)
        .with(prop::SIZE, (52, 16))
        .with(
            prop::POS,
            Expr::new("place", move |cx| {
                Vec2::new(44.0 + cx.get(col) * 56.0, 60.0 + cx.get(row) * 20.0)
            }),
        )
        .with(
            prop::FILL,
            Expr::new("colour", move |cx| Paint::from(hsl(cx.get(row) * 40.0, 0.8, 0.6))),
        );
    let one_row = Command::for_each(Each::number(col, 0, 8), Pace::InTurn, Command::add(one_brick));
    let walls = Targets::from(vec![Edge::Left, Edge::Right, Edge::Bottom]);
    let story = [
        Command::add_as(bricks, Shape::new(Kind::Group)),
        Command::for_each(Each::number(row, 0, 4), Pace::InTurn, one_row),
        Command::add_as(ball, circle(7, (240, 330), WHITE).with(prop::VELOCITY, (140, -260))),
        Command::on(
            Condition::hits(ball, Party::member(brick, bricks)),
            Command::block([Command::bounce(ball), Command::remove(brick)]),
        ),
        Command::on(Condition::hits(ball, walls), Command::bounce(ball)),
        Command::move_shape(ball).until(Condition::hits(ball, Edge::Top)),
    ];
    let canvas = Canvas::new().size((480, 360)).background(hex("#10131a"));
    assert_same_frames(&demo::breakout::story(), &Animation::new(canvas, story));
}

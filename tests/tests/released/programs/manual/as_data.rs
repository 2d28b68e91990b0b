//! From `docs/language.md`.

use anim_core::prelude::*;
use anim_core::{Canvas, Edge, Kind, Var, prop};

pub fn story() -> Animation {
    let ball = Var::new("ball");
    let shape = Shape::new(Kind::Circle).with(prop::POS, (80, 100)).with(prop::VELOCITY, (200, 40));
    let story = Animation::new(Canvas::new().size((600, 400)), [
        Command::add_as(ball, shape),
        Command::move_shape(ball).until(Condition::hits(ball, Edge::Right)),
        Command::jump_to(ball, random_point()),
    ]);
    story
}

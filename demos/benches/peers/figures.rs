//! What a peer is to draw, read from our own run.

use anim_core::prelude::*;
use anim_core::{Kind, prop};

use crate::Result;

pub struct Figure {
    pub form: Form,
    pub pos: Vec2,
    pub rotation: f64,
    pub fill: Color,
    pub stroke: Color,
    pub stroke_width: f64,
    pub shadow: Option<Shadow>,
}

pub enum Form {
    Circle { radius: f64 },
    Rect { size: Vec2, corner: f64 },
    Polygon(Vec<Vec2>),
    Path(Vec<Vec2>),
    Glyph { letter: char, size: f64 },
    Sprite,
}

pub struct Shadow {
    pub color: Color,
    pub offset: Vec2,
    pub blur: f64,
}

/// The members of the group `all`.
pub fn figures(run: &Run) -> Result<Vec<Figure>> {
    run.members(&run.get("all")?)?.iter().map(|shape| figure(run, shape)).collect()
}

fn figure(run: &Run, shape: &ShapeRef) -> Result<Figure> {
    let number = |property| run.property(shape, property);
    let form = match run.property(shape, prop::KIND)? {
        Kind::Circle => Form::Circle { radius: number(prop::RADIUS)? },
        Kind::Rect => {
            Form::Rect { size: run.property(shape, prop::SIZE)?, corner: number(prop::CORNER)? }
        }
        Kind::Polygon => Form::Polygon(run.property(shape, prop::POINTS)?),
        Kind::Path => Form::Path(run.property(shape, prop::POINTS)?),
        Kind::Text => Form::Glyph {
            letter: run.property(shape, prop::TEXT)?.parse()?,
            size: number(prop::FONT_SIZE)?,
        },
        Kind::Image => Form::Sprite,
        other => return Err(format!("no peer draws a {other:?}").into()),
    };
    let shadow = Shadow {
        color: run.property(shape, prop::SHADOW)?,
        offset: run.property(shape, prop::SHADOW_OFFSET)?,
        blur: number(prop::SHADOW_BLUR)?,
    };
    Ok(Figure {
        form,
        pos: run.property(shape, prop::POS)?,
        rotation: number(prop::ROTATION)?,
        fill: run.property(shape, prop::FILL)?.color(),
        stroke: run.property(shape, prop::STROKE)?.color(),
        stroke_width: number(prop::STROKE_WIDTH)?,
        shadow: (shadow.color.a > 0).then_some(shadow),
    })
}

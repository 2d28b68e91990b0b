//! Figures drawn by vello_cpu, each in the quickest way that it offers and does not call experimental.

use std::sync::Arc;

use anim_core::{Color, Vec2};
use skrifa::{FontRef, MetadataProvider};
use vello_common::filter_effects::{EdgeMode, Filter, FilterPrimitive};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{Affine, BezPath, Circle, Join, PathEl, Rect, Shape, Stroke};
use vello_cpu::peniko::{Blob, FontData, ImageQuality};
use vello_cpu::{
    Glyph, Image, ImageSource, Level, Pixmap, RasterizerSettings, RenderContext, RenderMode,
    RenderSettings, Resources,
};

use crate::Result;
use crate::figures::{Figure, Form, Shadow};
use crate::scenes::{SPRITE_SIDE, sprite_texel};

const FONT: &[u8] = include_bytes!("../../../anim-core/fonts/Inter-Regular.otf");

pub struct Vello {
    context: RenderContext,
    resources: Resources,
    pub pixmap: Pixmap,
    font: FontData,
    sprite: Image,
}

/// What a figure becomes before the clock starts.
pub enum Prepared {
    Path(BezPath),
    Rect(Rect),
    Glyph { id: u32, size: f32 },
    Sprite,
}

impl Prepared {
    pub fn of(figure: &Figure) -> Result<Self> {
        let through = |points: &[Vec2]| -> BezPath {
            let step = |(index, point): (usize, &Vec2)| match index {
                0 => PathEl::MoveTo((point.x, point.y).into()),
                _ => PathEl::LineTo((point.x, point.y).into()),
            };
            points.iter().enumerate().map(step).collect()
        };
        Ok(match &figure.form {
            Form::Circle { radius } => Self::Path(Circle::new((0.0, 0.0), *radius).to_path(0.1)),
            Form::Rect { size, corner: 0.0 } => Self::Rect(centered(*size)),
            Form::Rect { size, corner } => {
                Self::Path(centered(*size).to_rounded_rect(*corner).to_path(0.1))
            }
            Form::Polygon(points) => {
                Self::Path(through(points).into_iter().chain([PathEl::ClosePath]).collect())
            }
            Form::Path(points) => Self::Path(through(points)),
            Form::Glyph { letter, size } => {
                let glyph = FontRef::new(FONT)?.charmap().map(*letter).ok_or("no such glyph")?;
                Self::Glyph { id: glyph.to_u32(), size: *size as f32 }
            }
            Form::Sprite => Self::Sprite,
        })
    }
}

impl Vello {
    pub fn new(width: u16, height: u16, threads: usize) -> Self {
        let num_threads = if threads > 1 { threads as u16 } else { 0 };
        let settings = RenderSettings { level: Level::new(), num_threads };
        let mut texels = Pixmap::new(SPRITE_SIDE as u16, SPRITE_SIDE as u16);
        for (index, texel) in texels.data_mut().iter_mut().enumerate() {
            let own = sprite_texel(index % SPRITE_SIDE, index / SPRITE_SIDE);
            *texel = color(own).premultiply().to_rgba8();
        }
        let sprite =
            Image { image: ImageSource::Pixmap(Arc::new(texels)), sampler: <_>::default() };
        Self {
            context: RenderContext::new_with(width, height, settings),
            resources: Resources::new(),
            pixmap: Pixmap::new(width, height),
            font: FontData::new(Blob::new(Arc::new(FONT)), 0),
            sprite: sprite.with_quality(ImageQuality::Medium),
        }
    }

    pub fn draw(&mut self, background: Color, figures: &[Figure], all: &[Prepared]) -> Result<()> {
        let context = &mut self.context;
        context.reset();
        context.set_paint(color(background));
        context.fill_rect(&Rect::new(0.0, 0.0, context.width().into(), context.height().into()));
        for (figure, prepared) in figures.iter().zip(all) {
            self.figure(figure, prepared)?;
        }
        self.context.flush();
        self.context.render_with(
            &mut self.pixmap,
            &mut self.resources,
            RasterizerSettings { render_mode: RenderMode::OptimizeSpeed, ..Default::default() },
        );
        Ok(())
    }

    fn figure(&mut self, figure: &Figure, prepared: &Prepared) -> Result<()> {
        let (context, shift) = (&mut self.context, Affine::translate((figure.pos.x, figure.pos.y)));
        let place =
            if figure.rotation == 0.0 { shift } else { shift * Affine::rotate(figure.rotation) };
        context.set_transform(place);
        let is_filtered = figure.shadow.as_ref().is_some_and(|own| cast(context, figure, own));
        context.set_paint(color(figure.fill));
        match prepared {
            Prepared::Rect(rect) => context.fill_rect(rect),
            Prepared::Path(path) => {
                if figure.fill.a > 0 {
                    context.fill_path(path);
                }
                if figure.stroke.a > 0 {
                    context.set_paint(color(figure.stroke));
                    context.set_stroke(Stroke::new(figure.stroke_width).with_join(Join::Miter));
                    context.stroke_path(path);
                }
            }
            &Prepared::Glyph { id, size } => {
                let run = context.glyph_run(&mut self.resources, &self.font);
                run.font_size(size)
                    .hint(false)
                    .fill_glyphs([Glyph { id, x: 0.0, y: 0.0 }].into_iter())?;
            }
            Prepared::Sprite => {
                let side = SPRITE_SIDE as f64;
                context.set_transform(place * Affine::translate((-side / 2.0, -side / 2.0)));
                context.set_paint(self.sprite.clone());
                context.fill_rect(&Rect::new(0.0, 0.0, side, side));
            }
        }
        if is_filtered {
            context.pop_layer();
        }
        Ok(())
    }
}

/// A rect's shadow has a formula. Any other shape needs a filter, and this gives whether it opened one.
fn cast(context: &mut RenderContext, figure: &Figure, shadow: &Shadow) -> bool {
    let Shadow { offset, blur, .. } = *shadow;
    if let Form::Rect { size, corner } = figure.form {
        context.set_paint(color(shadow.color));
        let moved = centered(size) + vello_cpu::kurbo::Vec2::new(offset.x, offset.y);
        context.fill_blurred_rounded_rect(&moved, corner as f32, blur as f32);
        return false;
    }
    context.push_filter_layer(Filter::from_primitive(FilterPrimitive::DropShadow {
        dx: offset.x as f32,
        dy: offset.y as f32,
        std_deviation: blur as f32,
        color: color(shadow.color),
        edge_mode: EdgeMode::None,
    }));
    true
}

fn centered(size: Vec2) -> Rect {
    Rect::from_center_size((0.0, 0.0), (size.x, size.y))
}

fn color(Color { r, g, b, a }: Color) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(r, g, b, a)
}

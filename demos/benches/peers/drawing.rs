//! Our step and draw against a peer's draw of the same shapes, frame by frame in turn.

use anim_core::prelude::*;
use anim_core::{Frame, prop};

use crate::{Result, Row, median, milliseconds};

const FRAMES: usize = 120;

struct Figure {
    outline: Outline,
    pos: Vec2,
    fill: Color,
}

enum Outline {
    Circle { radius: f64 },
    Rect { size: Vec2 },
    Star { points: Vec<Vec2>, rotation: f64 },
}

fn figures(run: &Run) -> Result<Vec<Figure>> {
    let figure = |shape: &ShapeRef| -> Result<Figure> {
        let outline = match (run.property(shape, prop::RADIUS), run.property(shape, prop::SIZE)) {
            (Ok(radius), _) => Outline::Circle { radius },
            (_, Ok(size)) => Outline::Rect { size },
            _ => Outline::Star {
                points: run.property(shape, prop::POINTS)?,
                rotation: run.property(shape, prop::ROTATION)?,
            },
        };
        Ok(Figure {
            outline,
            pos: run.property(shape, prop::POS)?,
            fill: run.property(shape, prop::FILL)?.color(),
        })
    };
    run.members(&run.get("all")?)?.iter().map(figure).collect()
}

/// `draw` returns the milliseconds that it took, leaving out any preparation, and its RGBA picture.
fn compare(
    story: &Animation,
    threads: usize,
    peer: &'static str,
    mut draw: impl FnMut(&[Figure]) -> (f64, Vec<u8>),
) -> Result<Row> {
    // Each side runs on its own, so that neither evicts the other's data from the caches.
    let (mut run, mut renderer) = (story.start()?, Renderer::new().threads(threads));
    let mut ours = Vec::new();
    for _ in 0..FRAMES {
        let (time, stepped) =
            milliseconds(|| run.step().map(|_| renderer.draw(run.scene()).width()));
        stepped?;
        ours.push(time);
    }
    let (mut run, mut theirs, mut picture) = (story.start()?, Vec::new(), Vec::new());
    for _ in 0..FRAMES {
        run.step()?;
        let (time, drawn) = draw(&figures(&run)?);
        theirs.push(time);
        picture = drawn;
    }
    let difference = mean_difference(renderer.draw(run.scene()), &picture);
    let check = format!("pictures differ by {difference:.2}/255");
    Ok(Row {
        peer,
        ours: median(ours),
        theirs: median(theirs),
        check,
        check_holds: difference < 3.0,
    })
}

fn mean_difference(ours: &Frame, theirs: &[u8]) -> f64 {
    let total: u64 =
        ours.to_rgba().iter().zip(theirs).map(|(&a, &b)| u64::from(a.abs_diff(b))).sum();
    total as f64 / (3 * ours.pixels().len()) as f64
}

pub fn against_vello(story: &Animation, threads: usize) -> Result<Row> {
    use vello_cpu::color::{AlphaColor, Srgb};
    use vello_cpu::kurbo::{Affine, BezPath, Circle, Join, PathEl, Rect, Shape, Stroke};
    use vello_cpu::{
        Level, Pixmap, RasterizerSettings, RenderContext, RenderMode, RenderSettings, Resources,
    };

    let settings = RenderSettings {
        level: Level::new(),
        num_threads: if threads > 1 { threads as u16 } else { 0 },
    };
    let (mut context, mut resources, mut pixmap) =
        (RenderContext::new_with(1280, 720, settings), Resources::new(), Pixmap::new(1280, 720));
    let own_path = |figure: &Figure| match &figure.outline {
        Outline::Circle { radius } => Circle::new((0.0, 0.0), *radius).to_path(0.1),
        Outline::Rect { .. } => BezPath::new(),
        Outline::Star { points, .. } => {
            let corner = |(index, point): (usize, &Vec2)| if index == 0 { PathEl::MoveTo } else { PathEl::LineTo }((point.x, point.y).into());
            points.iter().enumerate().map(corner).chain([PathEl::ClosePath]).collect()
        }
    };
    compare(story, threads, "vello_cpu", |figures| {
        let paths: Vec<BezPath> = figures.iter().map(own_path).collect();
        let (time, ()) = milliseconds(|| {
            context.reset();
            context.set_paint(AlphaColor::<Srgb>::BLACK);
            context.fill_rect(&Rect::new(0.0, 0.0, 1280.0, 720.0));
            context.set_stroke(Stroke::new(2.0).with_join(Join::Miter));
            for (Figure { outline, pos, fill }, path) in figures.iter().zip(&paths) {
                context.set_paint(AlphaColor::from_rgba8(fill.r, fill.g, fill.b, fill.a));
                match outline {
                    Outline::Rect { size } => {
                        context.fill_rect(&Rect::from_center_size((pos.x, pos.y), (size.x, size.y)))
                    }
                    Outline::Circle { .. } => {
                        context.set_transform(Affine::translate((pos.x, pos.y)));
                        context.fill_path(path);
                    }
                    Outline::Star { rotation, .. } => {
                        context.set_transform(
                            Affine::translate((pos.x, pos.y)) * Affine::rotate(*rotation),
                        );
                        context.fill_path(path);
                        context.set_paint(AlphaColor::<Srgb>::WHITE);
                        context.stroke_path(path);
                    }
                }
            }
            context.flush();
            context.render_with(
                &mut pixmap,
                &mut resources,
                RasterizerSettings { render_mode: RenderMode::OptimizeSpeed, ..Default::default() },
            );
        });
        (time, pixmap.data_as_u8_slice().to_vec())
    })
}

pub fn against_tiny_skia(story: &Animation) -> Result<Row> {
    use tiny_skia::{FillRule, PathBuilder, Pixmap, Rect, Transform};

    let mut pixmap = Pixmap::new(1920, 1080).ok_or("no pixmap")?;
    compare(story, 1, "tiny-skia", |figures| {
        let (time, ()) = milliseconds(|| {
            pixmap.fill(tiny_skia::Color::BLACK);
            for Figure { outline, pos, fill } in figures {
                let mut paint = tiny_skia::Paint::default();
                paint.set_color_rgba8(fill.r, fill.g, fill.b, fill.a);
                let (x, y) = (pos.x as f32, pos.y as f32);
                if let Outline::Circle { radius } = outline
                    && let Some(path) = PathBuilder::from_circle(x, y, *radius as f32)
                {
                    pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
                } else if let Outline::Rect { size } = outline
                    && let Some(rect) = Rect::from_xywh(
                        x - size.x as f32 / 2.0,
                        y - size.y as f32 / 2.0,
                        size.x as f32,
                        size.y as f32,
                    )
                {
                    pixmap.fill_rect(rect, &paint, Transform::identity(), None);
                }
            }
        });
        (time, pixmap.data().to_vec())
    })
}

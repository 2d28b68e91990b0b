//! Our step and draw against a peer's draw of the same shapes, frame by frame in turn.

use anim_core::Frame;
use anim_core::prelude::*;

use crate::figures::{Figure, Form, figures};
use crate::vello::{Prepared, Vello};
use crate::{Result, Row, median, milliseconds};

const FRAMES: usize = 120;

/// `draw` returns the milliseconds that it took, leaving out any preparation, and its RGBA picture.
fn compare(
    story: &Animation,
    threads: usize,
    peer: &'static str,
    mut draw: impl FnMut(&[Figure]) -> Result<(f64, Vec<u8>)>,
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
        let (time, drawn) = draw(&figures(&run)?)?;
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
    let mut run = story.start()?;
    run.step()?;
    let (scene, has_filters) = (run.scene(), figures(&run)?.iter().any(|own| own.shadow.is_some()));
    // Its filters panic on more threads than one.
    let its_threads = if has_filters { 1 } else { threads };
    let mut vello = Vello::new(scene.width() as u16, scene.height() as u16, its_threads);
    let peer = if its_threads == threads { "vello_cpu" } else { "vello_cpu, on one" };
    compare(story, threads, peer, |figures| {
        let prepared = figures.iter().map(Prepared::of).collect::<Result<Vec<_>>>()?;
        let (time, drawn) = milliseconds(|| vello.draw(scene.background(), figures, &prepared));
        drawn.map(|()| (time, vello.pixmap.data_as_u8_slice().to_vec()))
    })
}

pub fn against_tiny_skia(story: &Animation) -> Result<Row> {
    use tiny_skia::{FillRule, PathBuilder, Pixmap, Rect, Transform};

    let mut pixmap = Pixmap::new(1920, 1080).ok_or("no pixmap")?;
    compare(story, 1, "tiny-skia", |figures| {
        let (time, ()) = milliseconds(|| {
            pixmap.fill(tiny_skia::Color::BLACK);
            for Figure { form, pos, fill, .. } in figures {
                let mut paint = tiny_skia::Paint::default();
                paint.set_color_rgba8(fill.r, fill.g, fill.b, fill.a);
                let (x, y) = (pos.x as f32, pos.y as f32);
                if let Form::Circle { radius } = form
                    && let Some(path) = PathBuilder::from_circle(x, y, *radius as f32)
                {
                    pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
                } else if let Form::Rect { size, .. } = form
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
        Ok((time, pixmap.data().to_vec()))
    })
}

//! Speed never changes a result.

use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::*;
use crate::points::star;
use crate::scene::{Geometry, Morph, MorphStyle, Prop};
use crate::value::lower_simd_levels;
use crate::{Arrow, Cells, Gradient, ImageSource};

/// Makes and changes scenes of every kind of shape.
pub(super) struct Meddler {
    chance: Xoshiro256PlusPlus,
    pub scene: Scene,
    pub shapes: Vec<NodeId>,
}

impl Meddler {
    pub fn new(seed: u64, width: u32, height: u32, shapes: usize) -> Self {
        let chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut meddler = Self { chance, scene: stage(1, 1), shapes: Vec::new() };
        meddler.scene = Scene::new(width, height, meddler.color());
        (0..shapes).for_each(|_| meddler.add());
        meddler
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.chance.next_u64() as usize % end
    }

    fn up_to(&mut self, end: f64) -> f64 {
        self.below(1 << 20) as f64 / f64::from(1 << 20) * end
    }

    fn color(&mut self) -> Color {
        let [r, g, b, a] = self.chance.next_u32().to_le_bytes();
        Color::new(r, g, b, if a % 2 == 0 { 255 } else { a })
    }

    fn point(&mut self) -> Vec2 {
        let size = self.scene.size();
        Vec2::new(self.up_to(size.x + 20.0) - 10.0, self.up_to(size.y + 20.0) - 10.0)
    }

    fn add(&mut self) {
        let (size, other, color) = (self.point() / 2.0, self.point() / 2.0, self.color());
        let (kind, smooth, scene) = (self.below(12), self.below(2) == 0, &mut self.scene);
        let id = match kind {
            0 => add!(scene, Circle, Radius: size.x),
            1 => add!(scene, Circle, Radius: size.x / 20.0),
            2 => add!(scene, Rect, Size: size),
            3 => add!(scene, Rect, Size: size, Corner: 7),
            4 => add!(scene, Ellipse, Size: size),
            5 => add!(scene, Polygon, Points: star(5, size.x, size.y)),
            6 => add!(scene, Line, From: -size, To: other, Arrow: Arrow::End),
            7 => add!(scene, Text, Text: "Ag ж", FontSize: size.y),
            8 => {
                let bytes = png(19, 14, |x, y| {
                    crate::hsl((x * 40).into(), 1.0, 0.5).with_alpha(f64::from(y) / 9.0)
                });
                add!(scene, Image, Source: ImageSource::from_bytes(bytes), Size: size, Smooth: smooth)
            }
            9 => {
                add!(scene, Grid, Cells: Cells::from_art("1201\n.221\n1..2\n2121"), CellSize: size.y / 3.0,
                Gap: f64::from(smooth), Palette: vec![crate::colors::TRANSPARENT, color, WHITE])
            }
            _ => add!(scene, Group, Opacity: 0.6),
        };
        let pos = self.point() * if kind < 10 { 1.0 } else { 0.1 };
        set!(self.scene, id, Pos: pos, Fill: color);
        self.shapes.push(id);
        (0..3).for_each(|_| self.change(id));
    }

    fn change(&mut self, id: NodeId) {
        let (color, point, share) = (self.color(), self.point(), self.up_to(1.0));
        let other = self.below(self.shapes.len());
        let (choice, other, scene) = (self.below(14), self.shapes[other], &mut self.scene);
        match choice {
            0 => scene[id].pos += point / 100.0,
            1 => set!(scene, id, Pos: point),
            2 => set!(scene, id, Rotation: share * 7.0),
            3 => set!(scene, id, Scale: share * 2.0),
            4 => set!(scene, id, Opacity: share),
            5 => set!(scene, id, Z: (share * 3.0).floor()),
            6 => set!(scene, id, Stroke: color, StrokeWidth: share * 8.0),
            7 => set!(scene, id, Dash: vec![share * 9.0, 3.0]),
            8 => set!(scene, id, Draw: share),
            9 => {
                set!(scene, id, Fill: Gradient::linear(Vec2::ZERO, point / 4.0, vec![color, WHITE]))
            }
            10 => {
                set!(scene, id, Fill: Gradient::radial(Vec2::ZERO, share * 40.0, vec![BLACK, color]))
            }
            11 => {
                let mut morph = Morph::new(scene, id, other, MorphStyle::OfItsKind);
                morph.set_progress(share);
                scene[id].morph = Some(Box::new(morph));
            }
            _ => {
                let group =
                    self.shapes.iter().rev().find(|&&group| scene[group].is_group() && group != id);
                let parent = group.map(|&group| scene.handle(group));
                // A group cannot be inside itself, and then it stays where it is.
                let _ = scene.set(id, Prop::Parent, parent.into());
            }
        }
    }

    fn meddle(&mut self) {
        let (index, cell) = (self.below(self.shapes.len()), self.below(16));
        let id = self.shapes[index];
        match self.below(8) {
            0 => self.add(),
            1 if self.scene.is_listed(id) => self.scene.detach(id),
            1 => self.scene.attach(id).unwrap(),
            2 => {
                for &id in &self.shapes {
                    if let Geometry::Grid(grid) = &mut self.scene[id].geometry {
                        std::sync::Arc::make_mut(grid).cells.as_mut_slice()[cell] ^= 1;
                    }
                }
            }
            _ => self.change(id),
        }
    }
}

fn box_of_differences(before: &Frame, after: &Frame) -> Option<crate::Region> {
    let differing = places(after).filter(|&(x, y)| before.pixel(x, y) != after.pixel(x, y));
    let region = |(x, y): (u32, u32)| {
        crate::Region::new(x as usize..x as usize + 1, y as usize..y as usize + 1)
    };
    differing.map(region).reduce(crate::Region::union)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_partial_redraw_is_a_full_one(seed: u64, width in 1..260_u32, height in 1..140_u32) {
        let mut meddler = Meddler::new(seed, width, height, 12);
        let mut renderer = Renderer::new();
        let first = meddler.scene.clone();
        let mut last = renderer.draw(&first).clone();
        for _ in 0..16 {
            (0..meddler.below(3)).for_each(|_| meddler.meddle());
            let frame = renderer.draw(&meddler.scene);
            prop_assert_eq!(frame, &draw(&meddler.scene));
            prop_assert!(frame.pixels() == draw(&meddler.scene).pixels());
            prop_assert!(frame.pixels().iter().all(|pixel| pixel >> 24 == 0));
            if meddler.scene.background().a == 255 {
                prop_assert_eq!(frame.changed(), box_of_differences(&last, frame));
            }
            last = frame.clone();
        }
        prop_assert_eq!(renderer.draw(&meddler.scene.clone()).changed(), None);
        for scene in [&first, &Meddler::new(!seed, height, width, 5).scene] {
            prop_assert_eq!(renderer.draw(scene), &draw(scene));
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_level_and_thread_count_gives_the_same_bytes(seed: u64) {
        let scene = Meddler::new(seed, 801, 603, 40).scene;
        let expected = Renderer::new().threads(1).draw(&scene).clone();
        for threads in [2, 3, 7] {
            prop_assert!(Renderer::new().threads(threads).draw(&scene) == &expected, "{threads}");
        }
        for level in lower_simd_levels() {
            prop_assert!(Renderer::new().with_level(level).draw(&scene) == &expected, "{level:?}");
        }
    }
}

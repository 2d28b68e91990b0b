use std::sync::{Arc, OnceLock};

use super::boxed::GivenSize;
use super::{Boxed, Form, Inked, Morphing, PlacedFigure, Text};
use crate::collide::Body;
use crate::scene::chart::{Axis, Direction, Label, Mark, Picture, Plan, Scale, Sheet};
use crate::scene::lettering::TextStyle;
use crate::scene::marks::{Marks, Painter};
use crate::scene::{Anchor, Arrow, Axes, Figure, Font, Node, Prop};
use crate::value::{Bounds, Color, Transform, Vec2};
use crate::{Error, Result};

const DEFAULT_SIZE: Vec2 = Vec2::new(480.0, 320.0);
/// A unit is as long on both.
const DEFAULT_RANGES: [Vec2; 2] = [Vec2::new(-6.0, 6.0), Vec2::new(-4.0, 4.0)];

/// The properties of `axes`. Its box is the plotting area, and its edges take in the labels.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chart {
    axes: [Axis; 2],
    size: GivenSize,
    /// What labels are copied from.
    model: Text,
    font_size: Option<f64>,
    pub arrow: Arrow,
    pub grid_lines: bool,
    plan: OnceLock<Arc<Plan>>,
    /// The marks of the last frame, some of which may be fading.
    shown: Option<Arc<[Mark]>>,
}

impl Chart {
    pub fn x(&self) -> &Axis {
        &self.axes[0]
    }

    pub fn y(&self) -> &Axis {
        &self.axes[1]
    }

    pub fn change(&mut self, direction: Direction, change: impl FnOnce(&mut Axis)) -> Result<()> {
        let (old, mut new) =
            (&self.axes[direction as usize], self.axes[direction as usize].clone());
        change(&mut new);
        if new.step < 0.0 {
            return Err(Error::program(format!(
                "`{}_step` is {}, but it cannot be below 0",
                direction.letter(),
                new.step
            )));
        }
        if (&new.title, &new.labels) != (&old.title, &old.labels) {
            let formulas = new
                .labels
                .texts()
                .into_iter()
                .chain([&*new.title])
                .filter(|text| text.starts_with('$'));
            formulas
                .map(|text| Label::new(text, &self.model, 1.0))
                .try_for_each(|label| label.map(drop))?;
        }
        if new != *old {
            self.axes[direction as usize] = new;
            self.plan.take();
        }
        Ok(())
    }

    pub fn set_range(&mut self, direction: Direction, range: Vec2, ends: Axes) -> Result<()> {
        self.change(direction, |axis| {
            axis.range = Some(ends.merge(axis.range.unwrap_or_default(), range))
        })
    }

    /// Those that name no range have two.
    pub fn finish_declaration(&mut self) -> Result<()> {
        if self.axes.iter().all(|axis| axis.range.is_none()) {
            Direction::BOTH
                .into_iter()
                .try_for_each(|it| self.set_range(it, DEFAULT_RANGES[it as usize], Axes::Both))?;
        }
        for (letter, axis) in Direction::BOTH.map(Direction::letter).into_iter().zip(&self.axes) {
            let mend = match axis.range {
                Some(range) if range.x == range.y => {
                    format!("`{letter}_range` is {range}, but it needs two different ends")
                }
                None if *axis != Axis::default() => {
                    format!("these axes have no {letter} axis; give them a `{letter}_range`")
                }
                _ => continue,
            };
            return Err(Error::program(mend));
        }
        self.check()
    }

    /// Its properties are set one at a time, so they are checked together when they are used.
    pub fn check(&self) -> Result<()> {
        for (letter, axis) in Direction::BOTH.map(Direction::letter).into_iter().zip(&self.axes) {
            if let Some(range) =
                axis.range.filter(|range| axis.is_log && range.x.min(range.y) <= 0.0)
            {
                return Err(Error::program(format!(
                    "with `{letter}_log`, `{letter}_range` must be above 0, but it is {range}"
                )));
            }
        }
        Ok(())
    }

    /// A number line is as thin as its line, unless it is given a size.
    pub fn size(&self) -> Vec2 {
        let side = |axis: &Axis, length| if axis.range.is_some() { length } else { 0.0 };
        self.size.or(Vec2::new(side(self.x(), DEFAULT_SIZE.x), side(self.y(), DEFAULT_SIZE.y)))
    }

    pub fn set_size(&mut self, size: Vec2, axes: Axes) {
        self.size.set(size, axes);
        self.forget_outdated_plan();
    }

    /// Unless it is given, it grows with the axes, so that they suit any canvas.
    pub fn font_size(&self) -> f64 {
        self.font_size.unwrap_or((8.0 + self.size().length() / 60.0).clamp(11.0, 32.0))
    }

    pub fn set_font_size(&mut self, size: f64) -> Result<()> {
        self.font_size = Some(size);
        self.forget_outdated_plan();
        Ok(())
    }

    pub fn style(&self) -> &TextStyle {
        self.model.style()
    }

    pub fn set_font(&mut self, font: &Font) -> Result<()> {
        if font != self.style().font() {
            self.plan.take();
        }
        self.model.set_font(font)
    }

    fn forget_outdated_plan(&mut self) {
        if self.plan.get().is_some_and(|plan| plan.sheet != self.sheet()) {
            self.plan.take();
        }
    }

    pub fn scales(&self, area: Bounds) -> [Option<Scale>; 2] {
        [
            Scale::new(self.x(), [area.min.x, area.max.x]),
            Scale::new(self.y(), [area.max.y, area.min.y]),
        ]
    }

    fn sheet(&self) -> Sheet {
        let (size, em) = (self.size().max(Vec2::ZERO), self.font_size().max(0.0));
        let is_titled = self.axes.iter().any(|axis| !axis.title.is_empty());
        let scales = self.scales(Bounds::around(Vec2::ZERO, size / 2.0));
        let label_offsets = [self.x().label_offset, self.y().label_offset];
        Sheet { size, scales, em, label_offsets, is_titled }
    }

    pub fn plan(&self) -> &Plan {
        self.plan.get_or_init(|| Arc::new(Plan::new(self.sheet(), &self.axes, &self.model)))
    }

    /// Whether the last frame showed just what its plan has.
    pub fn is_at_rest(&self) -> bool {
        self.shown.as_deref() == Some(&self.plan().marks)
    }

    /// Goes on by a frame, in which opacities change by this much.
    pub fn fade(&mut self, step: f64) {
        let plan = self.plan();
        let faded = self.shown.as_deref().filter(|_| step < 1.0).map(|last| plan.faded(last, step));
        self.shown = Some(faded.unwrap_or_else(|| plan.marks.clone()).into());
    }

    /// Panics unless the plan that is kept is the one that it would make now.
    pub fn validate(&self) {
        assert!(
            self.plan
                .get()
                .is_none_or(|kept| **kept == Plan::new(self.sheet(), &self.axes, &self.model))
        );
    }

    fn boxed(&self, anchor: Anchor) -> Boxed {
        Boxed { size: self.size(), anchor }
    }
}

impl Form for Chart {
    const INKED: Inked = Inked::Stroke;

    fn new(_: Color) -> Self {
        Self::default()
    }

    fn ignores(&self, prop: Prop) -> Option<&'static str> {
        let is_log =
            prop == Prop::XStep && self.x().is_log || prop == Prop::YStep && self.y().is_log;
        is_log.then_some("a log scale has its ticks at the powers of ten")
    }

    fn own_box(&self, anchor: Anchor) -> Option<Bounds> {
        Some(self.boxed(anchor).own_box())
    }

    fn bounds(&self, anchor: Anchor, transform: Transform) -> Option<Bounds> {
        Some(transform.bounds(self.plan().bounds.shifted(self.own_box(anchor)?.center())))
    }

    fn outline(&self, anchor: Anchor) -> Option<PlacedFigure> {
        self.boxed(anchor).outline(0.0)
    }

    fn contains(&self, node: &Node, point: Vec2) -> bool {
        self.boxed(node.anchor).locate(point).is_some()
    }

    fn body(&self, anchor: Anchor, to_world: Transform) -> Option<Body> {
        Some(self.boxed(anchor).body(0.0, to_world))
    }

    fn paint(&self, _: &Figure, marks: &mut Marks<'_, impl Painter>) {
        let (plan, arrow, grid_lines) = (self.plan(), self.arrow, self.grid_lines);
        Picture { plan, shown: self.shown.as_deref().unwrap_or(&plan.marks), arrow, grid_lines }
            .paint(marks);
    }

    fn morphing(&self) -> Morphing {
        Morphing::Fade
    }
}

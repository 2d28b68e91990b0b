//! Where the lines, ticks, labels and titles of axes go. Points are measured from the middle of the plotting area.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ticks::{self, Room, Tick};
use super::{Axis, Direction, Scale};
use crate::Result;
use crate::scene::kinds::Math;
use crate::scene::lettering::{Content, Lettering, Piece};
use crate::scene::{Arrow, Text};
use crate::value::{Bounds, Vec2};

/// How far a tick reaches to either side of its axis, in ems.
const TICK: f64 = 0.25;
/// The least distance between ticks that the program has not placed, in ems.
const SPACING: f64 = 2.5;
/// The least space between two labels, or a label and a line, in ems.
const CLEARANCE: f64 = 0.12;
/// A wider title of the x axis goes under it, not after it. In ems.
const SHORT_TITLE: f64 = 3.0;
/// How far an axis goes on past its range, in ems.
const OVERHANG: f64 = 1.4;
/// The box of a title is this much larger than its ink, in ems.
const TITLE_SLACK: f64 = 0.35;
/// TeX's letters are smaller for their size than Inter's.
const TEX_GROWTH: f64 = 1.2;

#[derive(Debug, PartialEq)]
pub(crate) struct Label {
    pub piece: Arc<Piece>,
    size: Vec2,
    text: String,
}

impl Label {
    /// A text between two `$` is a formula.
    pub fn new(text: &str, model: &Text, em: f64) -> Result<Self> {
        fn set<C: Content>(
            mut lettering: Lettering<C>,
            text: &str,
            em: f64,
        ) -> Result<(Arc<Piece>, Vec2)> {
            lettering.set_font_size(em)?;
            lettering.set_text(text.into())?;
            Ok((Arc::clone(lettering.division().piece(None)), lettering.size()))
        }
        let tex = text.strip_prefix('$').and_then(|rest| rest.strip_suffix('$'));
        let (piece, size) = match tex.filter(|tex| !tex.is_empty()) {
            Some(tex) => set(Math::default(), tex, em * TEX_GROWTH)?,
            None => set(model.clone(), text, em)?,
        };
        Ok(Self { piece, size, text: text.into() })
    }
}

/// A tick or a label. It is placed by its value, so it keeps up with a range while it fades.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    pub direction: Direction,
    pub value: f64,
    pub is_minor: bool,
    pub label: Option<Arc<Label>>,
    pub opacity: f64,
}

/// The same for the marks of two plans that are one mark.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Identity<'a> {
    direction: Direction,
    value_bits: u64,
    is_minor: bool,
    text: Option<&'a str>,
}

impl Mark {
    pub(super) fn identity(&self) -> Identity<'_> {
        let Self { direction, is_minor, .. } = *self;
        let text = self.label.as_ref().map(|label| label.text.as_str());
        Identity { direction, value_bits: self.value.to_bits(), is_minor, text }
    }
}

/// The measures that all else is placed by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sheet {
    pub size: Vec2,
    pub scales: [Option<Scale>; 2],
    pub em: f64,
    pub label_offsets: [Vec2; 2],
    /// If either axis has a title, both go on past their ranges, as they do for a head.
    pub is_titled: bool,
}

impl Sheet {
    pub fn area(&self) -> Bounds {
        Bounds::around(Vec2::ZERO, self.size / 2.0)
    }

    pub fn scale(&self, direction: Direction) -> Option<Scale> {
        self.scales[direction as usize]
    }

    /// Where an axis crosses the other: at that one's zero, or as near to it as can be.
    pub fn level(&self, direction: Direction) -> f64 {
        self.scale(direction.other()).map_or(0.0, |other| other.pixel_at(other.share_within(0.0)))
    }

    pub fn line(&self, direction: Direction) -> Option<[Vec2; 2]> {
        self.line_with(Arrow::None, direction)
    }

    pub fn line_with(&self, arrow: Arrow, direction: Direction) -> Option<[Vec2; 2]> {
        let [start, end] = self.scale(direction)?.ends;
        let [before, after] = [Arrow::Start, Arrow::End].map(|side| {
            let goes_on =
                [side, Arrow::Both].contains(&arrow) || side == Arrow::End && self.is_titled;
            if goes_on { (OVERHANG * self.em).copysign(end - start) } else { 0.0 }
        });
        Some(
            [start - before, end + after]
                .map(|along| direction.vector(along, self.level(direction))),
        )
    }

    fn along(&self, mark: &Mark) -> f64 {
        self.scale(mark.direction).map_or(f64::NAN, |scale| scale.to_pixel(mark.value))
    }

    pub fn tick(&self, mark: &Mark) -> [Vec2; 2] {
        let reach = self.em * if mark.is_minor { TICK / 2.0 } else { TICK };
        [-reach, reach].map(|across| {
            mark.direction.vector(self.along(mark), self.level(mark.direction) + across)
        })
    }

    /// `None` for one that is outside the area.
    pub fn grid_line(&self, mark: &Mark) -> Option<[Vec2; 2]> {
        let (own, other) = (self.scale(mark.direction)?, self.scale(mark.direction.other())?);
        let ends = other.ends.map(|across| mark.direction.vector(self.along(mark), across));
        (own.overshoot(mark.value) < 1e-6).then_some(ends)
    }

    /// Below the x axis and left of the y axis, unless that axis is the area's top or right side.
    pub fn label_box(&self, mark: &Mark, label: &Label) -> Bounds {
        let (direction, level) = (mark.direction, self.level(mark.direction));
        let is_at_far_side = self
            .scale(direction.other())
            .is_some_and(|other| other.length() > 0.0 && level == other.ends[1]);
        let away = match direction {
            Direction::X => {
                (label.size.y / 2.0 + 0.15 * self.em).max(0.75 * self.em) + TICK * self.em
            }
            Direction::Y => -(label.size.x / 2.0 + (0.4 + TICK) * self.em),
        };
        let middle =
            direction.vector(self.along(mark), level + if is_at_far_side { -away } else { away });
        Bounds::around(middle + self.label_offsets[direction as usize], label.size / 2.0)
    }
}

/// What axes show once nothing is fading.
#[derive(Debug, PartialEq)]
pub(crate) struct Plan {
    pub sheet: Sheet,
    pub marks: Vec<Mark>,
    pub titles: Vec<Title>,
    /// Around all of it.
    pub bounds: Bounds,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Title {
    pub label: Arc<Label>,
    pub bounds: Bounds,
}

impl Plan {
    pub fn new(sheet: Sheet, axes: &[Axis; 2], model: &Text) -> Self {
        let labels: RefCell<FxHashMap<String, Option<Arc<Label>>>> = RefCell::default();
        // A text that cannot be set was refused when it was given.
        let label_of = |text: &str| {
            let new = || {
                Label::new(text, model, sheet.em).ok().filter(|_| !text.is_empty()).map(Arc::new)
            };
            labels.borrow_mut().entry(text.into()).or_insert_with(new).clone()
        };
        let ticks_of = |direction: Direction, least: f64| {
            let between = if direction == Direction::X { 1.0 } else { 0.4 } * sheet.em;
            let of_text =
                |text: &str| label_of(text).map_or(0.0, |it| direction.of(it.size) + between);
            let (axis, room) = (&axes[direction as usize], Room { least, of_text: &of_text });
            sheet.scale(direction).map_or(Vec::new(), |scale| ticks::of(axis, scale, &room))
        };
        let mut ticks = Direction::BOTH.map(|it| ticks_of(it, (SPACING * sheet.em).max(4.0)));
        if let Some(spacing) = ticks::shared_spacing(axes, sheet.scales, &ticks) {
            ticks = Direction::BOTH.map(|direction| ticks_of(direction, spacing));
        }
        let mut marks = Vec::new();
        for (direction, ticks) in Direction::BOTH.into_iter().zip(ticks) {
            let mut ticked = FxHashSet::default();
            for Tick { value, is_minor, text } in ticks {
                let tick = Mark { direction, value, is_minor, label: None, opacity: 1.0 };
                let label = text.and_then(|text| label_of(&text));
                marks.extend(label.map(|label| Mark { label: Some(label), ..tick.clone() }));
                marks.extend(ticked.insert(value.to_bits()).then_some(tick));
            }
        }
        let mut plan = Self { sheet, marks, titles: Vec::new(), bounds: sheet.area() };
        plan.measure();
        for (direction, axis) in Direction::BOTH.into_iter().zip(axes) {
            let title = label_of(&axis.title).and_then(|label| plan.title(direction, label));
            plan.titles.extend(title);
        }
        plan.marks = plan.uncrowded(plan.marks.clone());
        plan.measure();
        plan
    }

    fn measure(&mut self) {
        let sheet = &self.sheet;
        let lines = Direction::BOTH.into_iter().filter_map(|direction| sheet.line(direction));
        let marks = self.marks.iter().map(|mark| match &mark.label {
            Some(label) => sheet.label_box(mark, label),
            None => Bounds::of_points(sheet.tick(mark)).unwrap_or_default(),
        });
        let titles = self.titles.iter().map(|title| title.bounds);
        self.bounds = lines
            .filter_map(Bounds::of_points)
            .chain(marks)
            .chain(titles)
            .fold(sheet.area(), Bounds::union);
    }

    /// Its place does not depend on which labels there are, so it stands still while they come and go.
    fn title(&self, direction: Direction, label: Arc<Label>) -> Option<Title> {
        let (em, area, reach) = (self.sheet.em, self.sheet.area(), label.size / 2.0);
        let [_, end] = self.sheet.line(direction)?;
        let middle = match direction {
            Direction::X if label.size.x <= SHORT_TITLE * em => {
                end + Vec2::new(0.6 * em + reach.x, 0.0)
            }
            Direction::X => {
                Vec2::new(0.0, self.bounds.max.y.max(area.max.y + 0.7 * em) + 0.3 * em + reach.y)
            }
            Direction::Y => {
                let top = self.bounds.min.y.min(area.min.y - 0.7 * em);
                Vec2::new(end.x + (reach.x - 1.5 * em).max(0.0), top - 0.3 * em - reach.y)
            }
        };
        Some(Title { label, bounds: Bounds::around(middle, reach) })
    }

    /// Without the labels that would touch an axis, a title, or a label before them.
    pub(super) fn uncrowded(&self, mut marks: Vec<Mark>) -> Vec<Mark> {
        let sheet = &self.sheet;
        let titles = self.titles.iter().map(|title| title.bounds.grown(-TITLE_SLACK * sheet.em));
        let mut taken = Vec::from_iter(titles);
        taken.extend(
            Direction::BOTH.into_iter().filter_map(|it| Bounds::of_points(sheet.line(it)?)),
        );
        marks.retain(|mark| {
            let Some(own) = mark.label.as_ref().map(|label| sheet.label_box(mark, label)) else {
                return true;
            };
            let is_clear = taken.iter().all(|other| !other.meets(own.grown(CLEARANCE * sheet.em)));
            taken.extend(is_clear.then_some(own));
            is_clear
        });
        marks
    }
}

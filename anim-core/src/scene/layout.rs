//! Rows, columns and grids: where members go, given their boxes. This is all that knows of taffy.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use taffy::style_helpers::{TaffyMaxContent, auto, length};
use taffy::{AlignItems, Display, FlexDirection, Rect, Size, Style, TaffyResult, TaffyTree};

use super::own::OwnValue;
use super::placing::{baseline_at, box_about_pos};
use super::{Align, Geometry, Node, NodeId, Prop, SceneView, Value};
use crate::value::math::lerp;
use crate::value::{Bounds, Vec2};
use crate::{Error, Result};

/// Taffy works in `f32`, and sums of this stay finite there.
const LONGEST: f64 = 1e30;

/// How a group places its members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Each is at its own `pos`.
    #[default]
    None,
    /// From left to right.
    Row,
    /// From top to bottom.
    Column,
    /// Row by row in this many columns, each as wide as its widest member.
    Grid(usize),
}

/// By serial number: the `pos` of each member, and the size of the group.
pub(crate) type Places = Arc<FxHashMap<u64, Vec2>>;

/// What a layout comes to.
#[derive(Clone, Debug)]
pub(crate) struct Arrangement {
    pub places: Places,
    /// Changes with the members, their order and the sort of layout.
    pub order: u64,
    task: Arc<Task>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Task {
    group: u64,
    layout: Layout,
    gap: f64,
    padding: f64,
    align: Align,
    items: Vec<Item>,
}

#[derive(Debug, PartialEq)]
struct Item {
    serial: u64,
    /// These two are measured from its `pos`.
    bounds: Bounds,
    baseline: Option<f64>,
}

impl Node {
    #[inline]
    pub fn has_a_layout(&self) -> bool {
        self.layout() != Layout::None
    }

    /// Whether its members are left out of its box, as one that strays must not move what is around it.
    #[inline]
    pub fn keeps_to_its_box(&self) -> bool {
        self.has_a_layout() || self.chart().is_some()
    }

    /// As it was last worked out.
    pub fn arrangement(&self) -> Option<&Arrangement> {
        self.sparse.value(Prop::Arrangement)?.as_any().downcast_ref()
    }
}

impl Arrangement {
    /// Of these members of a group, which must be evaluated but for their `pos`.
    pub fn new(view: &impl SceneView, id: NodeId, mut members: Vec<NodeId>) -> Result<Self> {
        let node = view.node(id);
        // Adding zero makes -0 sort as 0.
        members.sort_by(|&a, &b| {
            (view.node(a).order() + 0.0).total_cmp(&(view.node(b).order() + 0.0))
        });
        let serials = FxHashSet::from_iter(members.iter().map(|&id| view.node(id).serial));
        // A member that morphs into another shares the room of that one, which changes size meanwhile.
        let morph_of =
            |id| view.node(id).morph.as_ref().filter(|morph| serials.contains(&morph.goal()));
        let leaving = members.extract_if(.., |&mut id| morph_of(id).is_some());
        let leaving = FxHashMap::from_iter(
            leaving.filter_map(|id| Some((morph_of(id)?.goal(), (id, morph_of(id)?.progress())))),
        );
        let item = |id| {
            let (node, mut bounds) = (view.node(id), box_about_pos(view, id));
            if let Some(&(before, progress)) = leaving.get(&node.serial).filter(|_| !node.visible) {
                bounds.max =
                    bounds.min + lerp(box_about_pos(view, before).size(), bounds.size(), progress);
            }
            Item { serial: node.serial, bounds, baseline: baseline_at(node, Vec2::ZERO) }
        };
        let task = Task {
            group: node.serial,
            layout: node.layout(),
            gap: if let Geometry::Group(group) = &node.geometry { group.gap } else { 0.0 },
            padding: node.padding(),
            align: node.align_items(),
            items: members.into_iter().map(item).collect(),
        };
        if let Some(same) = node.arrangement().filter(|last| *last.task == task) {
            return Ok(same.clone());
        }
        let serials = Vec::from_iter(task.items.iter().map(|item| item.serial));
        let places = LayoutSolver::get()?(&task)
            .map_err(|cause| Error::program(format!("the layout failed: {cause}")))?;
        Ok(Self {
            places,
            order: FxBuildHasher.hash_one((task.layout, serials)),
            task: task.into(),
        })
    }

    /// Panics unless its places are those that its task gives.
    pub fn validate(&self) {
        let bits = |place: &Vec2| [place.x, place.y].map(f64::to_bits);
        let fresh = self.task.solve().expect("it has been solved before");
        assert_eq!(fresh.len(), self.places.len());
        assert!(fresh.iter().all(|(serial, place)| bits(place) == bits(&self.places[serial])));
    }
}

super::linking::linked! {
    pub(super) LayoutSolver: fn(&Task) -> TaffyResult<Places> = Task::solve;
}

fn pixels(length: f64) -> f32 {
    length.clamp(-LONGEST, LONGEST) as f32
}

impl Task {
    fn solve(&self) -> TaffyResult<Places> {
        if self.layout == Layout::None {
            return Ok(Places::default());
        }
        let mut tree = TaffyTree::with_capacity(self.items.len() + 1);
        tree.disable_rounding();
        let leaf = |item: &Item| {
            let Vec2 { x, y } = item.bounds.size();
            let size = Size { width: length(pixels(x)), height: length(pixels(y)) };
            let baseline = item.baseline.map(|y| pixels(y - item.bounds.min.y));
            tree.new_leaf_with_context(Style { size, flex_shrink: 0.0, ..Style::DEFAULT }, baseline)
        };
        let leaves = self.items.iter().map(leaf).collect::<TaffyResult<Vec<_>>>()?;
        let root = tree.new_with_children(self.style(), &leaves)?;
        tree.compute_layout_with_measure(root, Size::MAX_CONTENT, |input, _, baseline, style| {
            let mut output =
                taffy::compute_leaf_layout(input, style, |_, _| 0.0, |_, _| Size::ZERO);
            output.baselines.first = baseline.and_then(|baseline| *baseline);
            output
        })?;
        let Size { width, height } = tree.layout(root)?.size;
        let mut places = FxHashMap::from_iter([(self.group, Vec2::from((width, height)))]);
        for (item, leaf) in self.items.iter().zip(leaves) {
            let corner = tree.layout(leaf)?.location;
            places.insert(item.serial, Vec2::from((corner.x, corner.y)) - item.bounds.min);
        }
        Ok(places.into())
    }

    fn style(&self) -> Style {
        let across = match self.align {
            Align::Left | Align::Top => AlignItems::START,
            Align::Center => AlignItems::CENTER,
            Align::Right | Align::Bottom => AlignItems::END,
            Align::Baseline => AlignItems::BASELINE,
        };
        let flex = Style {
            gap: Size::length(pixels(self.gap)),
            padding: Rect::length(pixels(self.padding)),
            align_items: across,
            ..Style::DEFAULT
        };
        let Layout::Grid(columns) = self.layout else {
            let is_row = self.layout == Layout::Row;
            let flex_direction = if is_row { FlexDirection::Row } else { FlexDirection::Column };
            return Style { flex_direction, ..flex };
        };
        let is_sideways = matches!(self.align, Align::Left | Align::Right);
        let is_a_table = self.items.iter().all(|item| item.baseline.is_some());
        let in_a_row = match self.align {
            Align::Top | Align::Bottom | Align::Baseline => across,
            _ if is_a_table => AlignItems::BASELINE,
            _ => AlignItems::CENTER,
        };
        Style {
            display: Display::Grid,
            grid_template_columns: vec![auto(); columns.min(self.items.len())],
            justify_items: if is_sideways { across } else { AlignItems::CENTER },
            align_items: in_a_row,
            ..flex
        }
    }
}

impl From<Arrangement> for Value {
    fn from(arrangement: Arrangement) -> Self {
        Self::Own(OwnValue(Arc::new(arrangement)))
    }
}

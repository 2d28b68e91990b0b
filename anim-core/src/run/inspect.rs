//! Looking into a run: for tests, traces and the inspector.

use std::any::Any;
use std::collections::BTreeMap;
use std::io::Write;

use rustc_hash::FxHashSet;

use super::hit::PastContact;
use super::input::InputState;
use super::interpreter::survey;
use super::stage::Onlooker;
use super::stage::joints::all_joints;
use super::variables::{Entry, Scope};
use super::{Interests, Run};
use crate::scene::{NodeId, Prop, Property, PropertyValue, Scene, SceneView, ShapeRef, Value, own};
use crate::value::{Bounds, Cells, Color, Matrix, Paint, Vec2, as_debug};
use crate::{Error, Location, Result};

/// Thousands of tasks can wait at one line, and a script that plays itself has a scope as deep.
const MOST_TASKS_OF_A_LINE: usize = 3;
const MOST_LOCALS_OF_A_TASK: usize = 40;
const MOST_SIDES_OF_TILES: usize = 1500;
const MOST_DEBUG_BYTES: usize = 400;

/// A value that can be shown without knowing its Rust type.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Datum {
    Number(f64),
    Bool(bool),
    Text(String),
    Vector(Vec2),
    Color(Color),
    Cells(Cells),
    Shape(ShapeRef),
    List(Vec<Datum>),
}

/// A variable of the top block, or a property of a shape.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Named {
    pub name: &'static str,
    pub value: Datum,
}

/// A variable of any type.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Local {
    pub name: &'static str,
    pub value: Reading,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reading {
    Datum(Datum),
    /// The start of what a user's type prints with `{:?}`.
    Debug(String),
    Opaque,
    Failed(Error),
}

/// The tasks that wait at one line of the program.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Waiting {
    pub location: Location,
    pub tasks: usize,
    /// What the oldest few have in sight, but for what the top block or an earlier line has too.
    pub locals: Vec<Local>,
}

/// A shape as contacts see it, in the world.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BodyOutline {
    /// A closed run of points.
    pub corners: Vec<Vec2>,
    pub pos: Vec2,
    /// Zero unless a `move` is moving it.
    pub velocity: Vec2,
    /// It is asleep in a simulation.
    pub is_asleep: bool,
}

impl Run {
    /// A copy of a variable of the top block. Numbers are `f64` and shapes are [`ShapeRef`].
    ///
    /// # Errors
    ///
    /// If no such `let` has been reached, or it holds another type.
    pub fn get<T: Clone + 'static>(&self, name: &str) -> Result<T> {
        let variables = self.top_variables();
        let Some((_, value)) = variables.iter().find(|(own, _)| *own == name) else {
            let names: Vec<&str> = variables.iter().map(|(name, _)| *name).collect();
            return Err(Error::program(format!(
                "the top block has no `{name}` at frame {}; it has: {}",
                self.frame(),
                names.join(", ")
            )));
        };
        let wrong_type =
            || Error::program(format!("`{name}` does not hold a `{}`", std::any::type_name::<T>()));
        value.downcast_ref().cloned().ok_or_else(wrong_type)
    }

    /// A property of one of this run's shapes.
    ///
    /// # Errors
    ///
    /// If that kind of shape has no such property.
    pub fn property<T: PropertyValue>(&self, shape: &ShapeRef, property: Property<T>) -> Result<T> {
        let value = self.scene().get(self.scene().resolve(shape)?, property.prop)?;
        T::try_from(value)
            .map_err(|_| Error::program(format!("`{}` has another type", property.name())))
    }

    /// A copy of a property by its name, which is how to read those that `properties!` declares.
    ///
    /// # Errors
    ///
    /// If the shape has no such property, or that holds another type.
    pub fn property_named<T: Clone + 'static>(&self, shape: &ShapeRef, name: &str) -> Result<T> {
        let scene = self.scene();
        let prop = scene.properties().find(|prop| prop.name() == name).ok_or_else(|| {
            Error::program(format!("no property that this run has met is called `{name}`"))
        })?;
        let wrong_type =
            || Error::program(format!("`{name}` does not hold a `{}`", std::any::type_name::<T>()));
        own::from_value(&scene.get(scene.resolve(shape)?, prop)?).ok_or_else(wrong_type)
    }

    /// The members of a group or another parent, oldest first.
    ///
    /// # Errors
    ///
    /// If the shape is not one of this run's.
    pub fn members(&self, group: &ShapeRef) -> Result<Vec<ShapeRef>> {
        let scene = self.scene();
        Ok(scene
            .members(Some(scene.resolve(group)?))
            .iter()
            .map(|member| scene.passing_handle(member))
            .collect())
    }

    /// Every shape on the canvas, groups too, oldest first. It reaches those that only a script or a
    /// scene has a name for.
    pub fn shapes(&self) -> Vec<ShapeRef> {
        let scene = self.scene();
        let mut all: Vec<NodeId> =
            scene.members(None).iter().flat_map(|id| scene.family(id)).collect();
        all.sort_unstable_by_key(|&id| scene[id].serial);
        all.into_iter().map(|id| scene.passing_handle(id)).collect()
    }

    /// In the order of their `let`s, without those that a later one hides.
    fn top_variables(&self) -> Vec<(&'static str, &dyn Any)> {
        let mut variables: Vec<(&'static str, &dyn Any)> = Vec::new();
        for Entry { name, value, .. } in
            self.stage().variables.visible_from(self.interpreter.top_scope())
        {
            if !name.text.is_empty() && variables.iter().all(|(seen, _)| *seen != name.text) {
                variables.extend(value.map(|value| (name.text, &**value)));
            }
        }
        variables.reverse();
        variables
    }

    /// The variables of the top block whose types are the language's own.
    pub(crate) fn names(&self) -> Vec<Named> {
        self.top_variables()
            .into_iter()
            .filter_map(|(name, value)| Some(Named { name, value: Datum::of(value)? }))
            .collect()
    }

    pub(crate) fn properties(&self, shape: &ShapeRef) -> Vec<Named> {
        properties_of(self.scene(), shape.id())
    }

    /// All the variables of the top block.
    pub(crate) fn top_locals(&self) -> Vec<Local> {
        self.top_variables().into_iter().map(|(name, value)| Local::of(name, value)).collect()
    }

    /// Where the live tasks wait, in the order of the source.
    pub(crate) fn waiting(&self) -> Vec<Waiting> {
        let mut by_line = BTreeMap::<Location, Vec<Scope>>::new();
        for (location, scope) in survey::task_scopes(&self.interpreter) {
            by_line.entry(location).or_default().push(scope);
        }
        let (variables, mut onlooker) = (&self.stage().variables, Onlooker::new(self.stage()));
        let top = variables.visible_from(self.interpreter.top_scope());
        let mut seen: FxHashSet<Scope> = top.map(|entry| entry.scope).collect();
        let waiting = |(location, scopes): (Location, Vec<Scope>)| {
            let mut locals = Vec::new();
            for &scope in scopes.iter().take(MOST_TASKS_OF_A_LINE) {
                let own =
                    variables.visible_from(scope).take_while(|entry| seen.insert(entry.scope));
                let own =
                    own.filter(|entry| !entry.name.text.is_empty()).take(MOST_LOCALS_OF_A_TASK);
                let own = own.map(|Entry { name, scope, .. }| match onlooker.read(scope) {
                    Ok(value) => Local::of(name.text, &*value),
                    Err(error) => Local { name: name.text, value: Reading::Failed(error) },
                });
                locals.extend(Vec::from_iter(own).into_iter().rev());
            }
            Waiting { location, tasks: scopes.len(), locals }
        };
        by_line.into_iter().map(waiting).collect()
    }

    /// The line that added a shape of this run, or of the picture at one of its cues.
    pub(crate) fn added_at(&self, shape: &ShapeRef) -> Option<Location> {
        self.stage().added_at(self.scene().resolve(shape).ok()?)
    }

    /// Every shape on the canvas that collides, groups aside, and the open sides of the tiles in view.
    pub(crate) fn outlines(&self) -> impl Iterator<Item = BodyOutline> + '_ {
        let (drivers, scene) = (self.stage().drivers(), self.scene());
        let outline = move |id: NodeId| {
            let body = scene.body(id).filter(|_| drivers.collides(id, scene))?;
            let own_velocity = |id: NodeId| {
                if drivers[id].is_moving() {
                    scene.parent_to_world(id).vector(scene[id].velocity)
                } else {
                    Vec2::ZERO
                }
            };
            let velocity = scene
                .lineage(id)
                .map(own_velocity)
                .fold(Vec2::ZERO, |sum, velocity| sum + velocity);
            let is_asleep = scene.lineage(id).any(|id| scene[id].asleep());
            let (origin, in_view) = (
                body.origin(),
                scene.unview().bounds(Bounds { min: Vec2::ZERO, max: scene.size() }),
            );
            let runs = match body.hull.tiles() {
                Some(tiles) => tiles
                    .open_sides(in_view.shifted(-origin))
                    .take(MOST_SIDES_OF_TILES)
                    .map(Vec::from)
                    .collect(),
                None => vec![body.hull.outline()],
            };
            Some(runs.into_iter().zip(0..).map(move |(corners, at)| BodyOutline {
                corners: corners.into_iter().map(|corner| corner + origin).collect(),
                pos: body.pivot,
                velocity: if at == 0 { velocity } else { Vec2::ZERO },
                is_asleep,
            }))
        };
        scene.members(None).iter().flat_map(|id| scene.family(id)).filter_map(outline).flatten()
    }

    /// The two ends of each joint on the canvas, in the world.
    pub(crate) fn joints(&self) -> impl Iterator<Item = [Vec2; 2]> + '_ {
        let scene = self.scene();
        let ends = move |id: NodeId| {
            Some(scene[id].joint()?.span.map(|end| scene.to_world(id).point(end)))
        };
        all_joints(self.stage()).into_iter().filter(move |&id| scene[id].on_canvas).filter_map(ends)
    }

    /// The latest few contacts, oldest first.
    pub(crate) fn past_contacts(&self) -> impl Iterator<Item = PastContact> + '_ {
        self.interpreter.actor().physics.past_contacts()
    }

    /// The keys and mouse buttons that are down, and where the pointer is.
    pub(crate) fn input_state(&self) -> &InputState {
        self.stage().input()
    }

    /// What input it has asked for so far, or any of its clones has.
    pub(crate) fn interests(&self) -> Interests {
        self.input_state().listening.interests()
    }

    /// Roughly the memory that a clone takes. Of users' own types only their own size is known.
    pub(crate) fn bytes_of_a_clone(&self) -> usize {
        let variables = &self.stage().variables;
        let contents = |value: &dyn Any| match (
            value.downcast_ref::<Cells>(),
            value.downcast_ref::<Vec<Vec2>>(),
            value.downcast_ref::<Vec<f64>>(),
        ) {
            (Some(cells), ..) => cells.as_slice().len(),
            (_, Some(points), _) => size_of_val(points.as_slice()),
            (.., Some(numbers)) => size_of_val(numbers.as_slice()),
            _ => 0,
        };
        let values: usize =
            variables.values().map(|value| 64 + size_of_val(&**value) + contents(&**value)).sum();
        let simulated = self
            .scene()
            .nodes()
            .iter()
            .filter(|(id, _)| self.stage().drivers()[*id].guide().is_some())
            .count();
        4096 + simulated * 3000
            + self.scene().nodes().len() * 900
            + self.interpreter.task_count() * 400
            + values
    }
}

/// Every property of a shape that can be shown, and `len` for a group or another parent.
pub(crate) fn properties_of(scene: &Scene, id: NodeId) -> Vec<Named> {
    let named = |prop: Prop| {
        let value = match scene.get(id, prop).ok()? {
            // Shapes can name each other in a ring, so here they are not opened.
            Value::Parent(shape) if prop != Prop::Parent => Datum::Text(format!("{shape:?}")),
            value @ Value::Own(_) => Datum::of(value.as_any())
                .filter(|datum| !datum.has_a_shape())
                .or_else(|| Some(Datum::Text(format!("{:?}", as_debug(value.as_any())?))))?,
            Value::Parent(_) | Value::Font(_) | Value::Source(_) | Value::Outline(_) => {
                return None;
            }
            value => Datum::of(value.as_any()).unwrap_or_else(|| Datum::Text(value.debug_text())),
        };
        Some(Named { name: prop.name(), value })
    };
    let len = (scene[id].is_group() || scene[id].has_members)
        .then(|| Named { name: "len", value: Datum::Number(scene.members(Some(id)).len() as f64) });
    // A group's outline would be worked out, as the union of its members, only to be left out.
    scene.properties().filter(|&prop| prop != Prop::Outline).filter_map(named).chain(len).collect()
}

impl Local {
    fn of(name: &'static str, value: &dyn Any) -> Self {
        let printed = || {
            // A full buffer stops the printing, however large the value is.
            let mut start = [0; MOST_DEBUG_BYTES];
            let mut room = &mut start[..];
            let is_whole = write!(room, "{:?}", as_debug(value)?).is_ok();
            let length = MOST_DEBUG_BYTES - room.len();
            let text = start[..length].utf8_chunks().next().map_or("", |chunk| chunk.valid());
            Some(Reading::Debug(format!("{text}{}", if is_whole { "" } else { "…" })))
        };
        let value = Datum::of(value).map(Reading::Datum).or_else(printed);
        Self { name, value: value.unwrap_or(Reading::Opaque) }
    }
}

trait Shown: 'static {
    fn datum(&self) -> Datum;
}

impl<T: Shown> Shown for Vec<T> {
    fn datum(&self) -> Datum {
        Datum::List(self.iter().map(T::datum).collect())
    }
}

macro_rules! shown {
    ($($($type:ty),+ => |$value:ident| $datum:expr;)*) => {
        $($(
            impl Shown for $type {
                fn datum(&self) -> Datum {
                    let $value = self;
                    $datum
                }
            }
        )+)*

        impl Datum {
            fn of(value: &dyn Any) -> Option<Self> {
                None$($(.or_else(|| Self::of_nested::<$type>(value)))+)*
            }
        }
    };
}

shown! {
    f64 => |number| Datum::Number(*number);
    f32, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize => |number| Datum::Number(*number as f64);
    bool => |bool| Datum::Bool(*bool);
    String, &'static str, char => |text| Datum::Text(text.to_string());
    Vec2 => |vector| Datum::Vector(*vector);
    Color => |color| Datum::Color(*color);
    Paint => |paint| Datum::Color(paint.color());
    Matrix => |matrix| Datum::List(matrix.entries().map(Datum::Number).into());
    Cells => |cells| Datum::Cells(cells.clone());
    ShapeRef => |shape| Datum::Shape(shape.clone());
}

impl Datum {
    fn has_a_shape(&self) -> bool {
        matches!(self, Self::Shape(_))
            || matches!(self, Self::List(items) if items.iter().any(Self::has_a_shape))
    }

    fn of_nested<T: Shown>(value: &dyn Any) -> Option<Self> {
        let shown = value.downcast_ref::<T>().map(T::datum);
        let shown = shown.or_else(|| value.downcast_ref::<Vec<T>>().map(Shown::datum));
        let shown = shown.or_else(|| value.downcast_ref::<Vec<Vec<T>>>().map(Shown::datum));
        shown.or_else(|| value.downcast_ref::<Vec<Vec<Vec<T>>>>().map(Shown::datum))
    }
}

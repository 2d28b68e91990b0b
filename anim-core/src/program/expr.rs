use std::fmt;
use std::rc::Rc;

use super::context::wrong_type;
use super::{Context, Edge, Name, Place, Stored, Targets, Var};
use crate::scene::{Prop, ShapeRef, Value};
use crate::value::{Button, Color, Gradient, Key, Mouse, Paint, Seed, Vec2};

/// A value of type `T` that is worked out each time the program reaches it.
///
/// A plain value or a [`Var`] converts into one. Anything else is a closure:
///
/// ```
/// # use anim_core::{Expr, Var};
/// let score: Var<f64> = Var::new("score");
/// let won = Expr::new("score >= 10", move |cx| cx.get(score) >= 10.0);
/// assert_eq!(format!("{won:?}"), "score >= 10");
/// ```
pub struct Expr<T> {
    source: &'static str,
    form: Form<T>,
}

type Compute<T> = Rc<dyn Fn(&Context<'_>) -> T>;

#[derive(Clone)]
enum Form<T> {
    Constant(T),
    Computed(Compute<T>),
    /// Gives the value of the variable with this id, and does nothing else.
    Variable(u64, Compute<T>),
}

impl<T: Clone + 'static> Expr<T> {
    /// An expression over the state of the run. `source` is what `Debug` shows for it.
    pub fn new(source: &'static str, compute: impl Fn(&Context<'_>) -> T + 'static) -> Self {
        Self { source, form: Form::Computed(Rc::new(compute)) }
    }

    /// A value that is known now. `source` is what `Debug` shows for it.
    pub fn constant(source: &'static str, value: T) -> Self {
        Self { source, form: Form::Constant(value) }
    }

    /// The value, if it is a constant.
    pub fn as_constant(&self) -> Option<&T> {
        match &self.form {
            Form::Constant(value) => Some(value),
            Form::Computed(_) | Form::Variable(..) => None,
        }
    }

    #[inline]
    pub(crate) fn eval(&self, cx: &Context<'_>) -> T {
        match &self.form {
            Form::Constant(value) => value.clone(),
            Form::Computed(compute) | Form::Variable(_, compute) => compute(cx),
        }
    }

    /// Notes that all it does is read a variable.
    pub(crate) fn reading(self, name: Name) -> Self {
        match self.form {
            Form::Computed(compute) => Self { form: Form::Variable(name.id, compute), ..self },
            _ => self,
        }
    }

    pub(crate) fn reads(&self, name: Name) -> bool {
        matches!(self.form, Form::Variable(id, _) if id == name.id)
    }

    pub(crate) fn source(&self) -> &'static str {
        self.source
    }

    pub(crate) fn map<U: Clone + 'static>(self, convert: fn(T) -> U) -> Expr<U> {
        match self.form {
            Form::Constant(value) => Expr::constant(self.source, convert(value)),
            Form::Computed(compute) | Form::Variable(_, compute) => {
                Expr::new(self.source, move |cx| convert(compute(cx)))
            }
        }
    }

    /// Converts even a constant each time, if it may own something.
    pub(crate) fn map_anew<U: Clone + 'static>(self, convert: fn(T) -> U) -> Expr<U> {
        match self.form {
            Form::Constant(value) if std::mem::needs_drop::<T>() => {
                Expr::new(self.source, move |_| convert(value.clone()))
            }
            _ => self.map(convert),
        }
    }
}

impl Expr<Stored> {
    pub(crate) fn into_value_of(self, prop: Prop) -> Expr<Value> {
        Expr::new(self.source, move |cx| {
            prop.to_value(&*self.eval(cx)).unwrap_or_else(|| wrong_type(prop.name()))
        })
    }
}

impl<T: Clone> Clone for Expr<T> {
    fn clone(&self) -> Self {
        Self { source: self.source, form: self.form.clone() }
    }
}

impl<T> fmt::Debug for Expr<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.source)
    }
}

impl<T: Clone + 'static> From<T> for Expr<T> {
    fn from(value: T) -> Self {
        Self::constant("<constant>", value)
    }
}

impl<T: Clone + 'static> From<Var<T>> for Expr<T> {
    fn from(var: Var<T>) -> Self {
        Self::new(var.name(), move |cx| cx.get(var)).reading(var.name)
    }
}

impl<T: Clone + 'static> From<Var<T>> for Expr<Place<T>> {
    fn from(var: Var<T>) -> Self {
        Self::constant(var.name(), Place::variable(var))
    }
}

macro_rules! conversions {
    ($($from:ty => $to:ty,)*) => {
        $(
            impl From<$from> for Expr<$to> {
                fn from(value: $from) -> Self {
                    <$to>::from(value).into()
                }
            }
        )*
    };
}

conversions! {
    i32 => f64,
    (i32, i32) => Vec2,
    (f64, f64) => Vec2,
    Color => Paint,
    Gradient => Paint,
    &str => String,
    Key => Button,
    Mouse => Button,
    u64 => Seed,
    Edge => Targets,
    ShapeRef => Targets,
}

impl From<Var<ShapeRef>> for Expr<Targets> {
    fn from(shape: Var<ShapeRef>) -> Self {
        Expr::<ShapeRef>::from(shape).map(Targets::from)
    }
}

impl From<Var<ShapeRef>> for Expr<Option<ShapeRef>> {
    fn from(shape: Var<ShapeRef>) -> Self {
        Expr::<ShapeRef>::from(shape).map(Some)
    }
}

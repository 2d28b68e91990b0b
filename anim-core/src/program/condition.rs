use smallvec::{SmallVec, smallvec};

use super::given::Edges;
use super::{Expr, Var};
use crate::scene::ShapeRef;
use crate::value::Button;

/// What `on`, `until` and `wait until` wait for: an event, a state, or several of them.
///
/// ```
/// use anim_core::{Condition, Edge, Key, ShapeRef, Var};
/// let ball: Var<ShapeRef> = Var::new("ball");
/// let over = Condition::hits(ball, Edge::Top).or(Condition::pressed(Key::Q));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Condition {
    /// A bool, looked at when the command starts and then before each frame is drawn.
    State(Expr<bool>),
    /// The state `a touches b`.
    Touches(Expr<Targets>, Expr<Targets>),
    /// The event `a hits b`.
    Hits(Party, Party),
    /// The event `pressed(button)`.
    Pressed(Expr<Button>),
    /// The event `released(button)`.
    Released(Expr<Button>),
    /// The event `mouse clicks shapes`, or `mouse clicks member in shapes`. The list is evaluated at
    /// each click.
    #[non_exhaustive]
    #[expect(missing_docs, reason = "the variant's doc shows its fields in place")]
    Clicks { member: Option<Var<ShapeRef>>, shapes: Expr<Vec<ShapeRef>> },
    /// The event `keyboard types letter`.
    Types(Var<char>),
    /// `condition && bool`: the bool is looked at when the condition comes about.
    And(Box<Condition>, Expr<bool>),
    /// `a || b`.
    Or(Box<Condition>, Box<Condition>),
}

impl Condition {
    /// Any bool.
    pub fn state(state: impl Into<Expr<bool>>) -> Self {
        Self::State(state.into())
    }

    /// `a touches b`.
    pub fn touches(a: impl Into<Expr<Targets>>, b: impl Into<Expr<Targets>>) -> Self {
        Self::Touches(a.into(), b.into())
    }

    /// `a hits b`. Use [`Party::member`] for `b in group`.
    pub fn hits(a: impl Into<Party>, b: impl Into<Party>) -> Self {
        Self::Hits(a.into(), b.into())
    }

    /// `pressed(button)`.
    pub fn pressed(button: impl Into<Expr<Button>>) -> Self {
        Self::Pressed(button.into())
    }

    /// `released(button)`.
    pub fn released(button: impl Into<Expr<Button>>) -> Self {
        Self::Released(button.into())
    }

    /// `mouse clicks shapes`: a press of the left button on one of them, or on what is in one. With a
    /// `member`, that names the innermost.
    pub fn clicks(member: Option<Var<ShapeRef>>, shapes: impl Into<Expr<Vec<ShapeRef>>>) -> Self {
        Self::Clicks { member, shapes: shapes.into() }
    }

    /// `keyboard types letter`.
    pub fn types(letter: Var<char>) -> Self {
        Self::Types(letter)
    }

    /// `self && guard`.
    #[must_use]
    pub fn and(self, guard: impl Into<Expr<bool>>) -> Self {
        Self::And(Box::new(self), guard.into())
    }

    /// `self || other`.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self::Or(Box::new(self), Box::new(other))
    }
}

/// One side of `hits`. Whatever converts into [`Targets`] converts into it.
#[derive(Clone, Debug)]
pub struct Party {
    pub(crate) targets: Expr<Targets>,
    pub(crate) member: Option<Var<ShapeRef>>,
}

impl Party {
    /// `member in group`: names the member that is hit.
    pub fn member(member: Var<ShapeRef>, group: impl Into<Expr<Targets>>) -> Self {
        Self { targets: group.into(), member: Some(member) }
    }
}

impl<T: Into<Expr<Targets>>> From<T> for Party {
    fn from(targets: T) -> Self {
        Self { targets: targets.into(), member: None }
    }
}

/// All that lies beyond one side of the canvas, fixed in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// Where x is below 0.
    Left,
    /// Where x is above the canvas's width.
    Right,
    /// Where y is below 0.
    Top,
    /// Where y is above the canvas's height.
    Bottom,
}

impl Edge {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];
}

/// Shapes, groups and edges that can be hit or touched. Each of those converts into it, and so
/// does a list of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Targets(pub(crate) SmallVec<[Target; 1]>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    Shape(ShapeRef),
    Edge(Edge),
}

impl From<ShapeRef> for Targets {
    fn from(shape: ShapeRef) -> Self {
        Self(smallvec![Target::Shape(shape)])
    }
}

impl From<Edge> for Targets {
    fn from(edge: Edge) -> Self {
        Self(smallvec![Target::Edge(edge)])
    }
}

impl From<Edges> for Targets {
    fn from(_: Edges) -> Self {
        Edge::ALL.to_vec().into()
    }
}

impl<T: Into<Targets>> From<Vec<T>> for Targets {
    fn from(list: Vec<T>) -> Self {
        Self(list.into_iter().flat_map(|item| item.into().0).collect())
    }
}

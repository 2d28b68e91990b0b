//! A parsed story.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;

use crate::mistakes::Mistake;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Animation,
    Script,
}

pub struct Program {
    pub form: Form,
    pub canvas: Option<Canvas>,
    pub body: Vec<Statement>,
}

pub struct Canvas {
    pub keyword: Span,
    pub fields: Vec<Field>,
}

/// `name: value`
#[derive(Clone)]
pub struct Field {
    pub name: Ident,
    pub value: Expr,
}

pub struct Statement {
    /// Its first token, whose line errors name.
    pub span: Span,
    pub kind: StatementKind,
}

pub enum StatementKind {
    Let {
        pattern: Pattern,
        annotation: Option<TokenStream>,
        value: Expr,
    },
    /// With the operator of `+=` and its like.
    Assign {
        place: Expr,
        operator: Option<TokenStream>,
        value: Expr,
    },
    Effect(Expr),
    Add(Expr),
    Remove(Expr),
    Jump {
        shape: Expr,
        is_relative: bool,
        vector: Expr,
    },
    Bounce(Expr, Option<Expr>),
    Bind {
        property: Expr,
        value: Expr,
    },
    Stop,
    Move(Expr),
    Tween {
        goals: Vec<Goal>,
        timing: Timing,
    },
    Morph {
        from: Expr,
        into: Expr,
        timing: Timing,
    },
    Wait(Expr),
    WaitUntil(Condition),
    WaitForever,
    Block(Vec<Statement>),
    Together(Vec<Statement>),
    Race(Vec<Statement>),
    If {
        test: Test,
        then: Box<Statement>,
        otherwise: Option<Box<Statement>>,
    },
    While(Expr, Box<Statement>),
    For {
        pace: Pace,
        pattern: Pattern,
        items: Expr,
        body: Box<Statement>,
    },
    Repeat(Option<Expr>, Box<Statement>),
    Break,
    Continue,
    Until(Box<Statement>, Condition),
    During(Box<Statement>, Expr),
    Meanwhile(Box<Statement>),
    On(Condition, Box<Statement>),
    /// `None` is `every frame`.
    Every(Option<Expr>, Box<Statement>),
    Play(Expr),
    Mistake,
}

impl StatementKind {
    pub fn is_background(&self) -> bool {
        matches!(self, Self::Meanwhile(_) | Self::On(..) | Self::Every(..))
    }
}

pub struct Goal {
    pub place: Expr,
    pub value: Expr,
}

pub struct Timing {
    pub seconds: Expr,
    pub ease: Option<Expr>,
}

pub enum Pace {
    InTurn,
    Together,
    Stagger(Expr),
}

/// What follows `if`: a bool, or `let pattern = value` with the guard of a `match` arm.
#[derive(Clone)]
pub struct Test {
    pub pattern: Option<Pattern>,
    pub value: Expr,
    pub guard: Option<Expr>,
}

pub enum Condition {
    State(Expr),
    Hits(Party, Party),
    Button { is_press: bool, button: Expr },
    And(Box<Condition>, Expr),
    Or(Box<Condition>, Box<Condition>),
}

/// `targets` or `member in targets`
#[derive(Clone)]
pub struct Party {
    pub member: Option<Ident>,
    pub targets: Expr,
}

/// A Rust pattern, kept as it was written.
#[derive(Clone)]
pub struct Pattern {
    pub tokens: Vec<TokenTree>,
    pub names: Vec<Ident>,
}

#[derive(Clone)]
pub struct Expr {
    /// As it was written.
    pub tokens: TokenStream,
    pub kind: Box<ExprKind>,
}

/// Whose a name is. The parser says `Rust`, and the checker corrects it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Rust,
    /// `is_untyped` if it began as a list or a `None`, which gives its items no Rust type to convert to.
    Variable {
        is_untyped: bool,
    },
    /// Bound by a pattern inside the same expression.
    Local,
}

#[derive(Clone)]
pub enum ExprKind {
    Number {
        value: f64,
        has_unit: bool,
    },
    Text(String),
    Bool,
    /// A literal with a Rust type of its own: `'a'`, `b"…"`, `3u8`.
    Literal,
    Name(Ident, Origin),
    Path,
    Paren(Expr),
    Unary(TokenTree, Expr),
    Reference {
        is_mut: bool,
        value: Expr,
    },
    Deref(Expr),
    Binary(Expr, TokenStream, Expr),
    Cast(Expr, TokenStream),
    Range {
        from: Option<Expr>,
        to: Option<Expr>,
        is_inclusive: bool,
    },
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    RepeatedList(Expr, Expr),
    Field(Expr, TokenTree),
    Index(Expr, Expr),
    Call(Expr, Vec<Expr>),
    Method {
        receiver: Expr,
        name: Ident,
        generics: TokenStream,
        arguments: Vec<Expr>,
    },
    Struct {
        path: TokenStream,
        fields: Vec<Field>,
        rest: Option<Expr>,
    },
    Shape {
        kind: Ident,
        fields: Vec<Field>,
    },
    /// Also `if`, as a match on a bool.
    Match(Expr, Vec<Arm>),
    Block(Vec<LocalLet>, Expr),
    /// With `copies`, it is kept for later, and takes along copies of these variables.
    Closure {
        parameters: Pattern,
        body: Expr,
        copies: Option<Vec<Ident>>,
    },
    /// `format!` and its kin, with the names in the format string made into named arguments.
    Format {
        name: TokenStream,
        arguments: Vec<FormatArgument>,
    },
    /// Any other macro, with every word in it that may be a variable.
    Macro(Vec<Ident>),
    Touches(Expr, Expr),
    Hits(Party, Ident, Party),
    Mistake(Mistake),
}

#[derive(Clone)]
pub struct Arm {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub value: Expr,
}

#[derive(Clone)]
pub struct LocalLet {
    pub pattern: Pattern,
    pub value: Expr,
}

#[derive(Clone)]
pub struct FormatArgument {
    pub name: Option<Ident>,
    /// It is a width or a precision.
    pub is_count: bool,
    pub value: Expr,
}

impl Expr {
    pub fn new(tokens: impl ToTokens, kind: ExprKind) -> Self {
        Self { tokens: tokens.into_token_stream(), kind: Box::new(kind) }
    }

    pub fn name(name: Ident) -> Self {
        Self::new(name.clone(), ExprKind::Name(name, Origin::Rust))
    }

    pub fn span(&self) -> Span {
        self.tokens.clone().into_iter().next().map_or_else(Span::call_site, |token| token.span())
    }

    pub fn last_span(&self) -> Span {
        self.tokens.clone().into_iter().last().map_or_else(Span::call_site, |token| token.span())
    }

    pub fn without_parens(&self) -> &Self {
        match &*self.kind {
            ExprKind::Paren(inner) => inner.without_parens(),
            _ => self,
        }
    }

    /// What a run of fields and indices starts from.
    pub fn root(&self) -> &Self {
        match &*self.kind {
            ExprKind::Field(base, _) | ExprKind::Index(base, _) | ExprKind::Paren(base) => {
                base.root()
            }
            _ => self,
        }
    }

    /// The name of the function, if this calls one that the animation did not declare.
    pub fn called_function(&self) -> Option<String> {
        let ExprKind::Call(function, _) = &*self.kind else { return None };
        match &*function.kind {
            ExprKind::Name(name, Origin::Rust) => Some(name.to_string()),
            _ => None,
        }
    }
}

impl ToTokens for Expr {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.tokens.to_tokens(tokens);
    }
}

impl Pattern {
    pub fn of_name(name: Ident) -> Self {
        Self { tokens: vec![name.clone().into()], names: vec![name] }
    }

    /// The name, if that is all there is to it.
    pub fn as_name(&self) -> Option<&Ident> {
        match self.tokens.as_slice() {
            [TokenTree::Ident(name)] if name != "_" => Some(name),
            [TokenTree::Ident(first), TokenTree::Ident(name)] if first == "mut" => Some(name),
            _ => None,
        }
    }
}

/// A variable of the macro's own. Its name cannot clash, and traces leave it out.
pub fn hidden_name(purpose: &str, at: Span) -> Ident {
    Ident::new(&format!("__{purpose}"), at)
}

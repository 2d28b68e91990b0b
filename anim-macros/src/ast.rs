//! A parsed story.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;

use crate::command::Statement;
use crate::mistakes::Mistake;
use crate::types::Type;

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
    Clicks(Party),
    Types(Ident),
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
    pub certain: Certain,
}

/// The type of an expression, where the checker is sure of it. It only serves to write less Rust.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Certain {
    Nothing,
    Number,
    Vector,
    Bool,
    List,
    Shape,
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
    /// A `Binary` that the checker found may have a Rust value on one side and the language's on the other.
    MixedComparison(Expr, TokenStream, Expr),
    /// `(from..to).step_by(step)` where `expand::steps` finds that it is to count in the language's numbers.
    Steps {
        from: Expr,
        to: Option<Expr>,
        is_inclusive: bool,
        step: Expr,
    },
    Cast(Expr, TokenStream),
    Range {
        from: Option<Expr>,
        to: Option<Expr>,
        is_inclusive: bool,
    },
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    RepeatedList(Expr, Expr),
    Field(Expr, Member),
    Index(Expr, Expr),
    Call(Expr, Vec<Expr>),
    Method {
        receiver: Expr,
        receiver_type: ReceiverType,
        name: Ident,
        generics: TokenStream,
        arguments: Vec<Expr>,
    },
    Struct {
        path: TokenStream,
        fields: Vec<Field>,
        rest: Option<Expr>,
    },
    /// `kind { … }` as it was written. The checker makes a `Shape` of it.
    UncheckedShape {
        kind: Ident,
        fields: Vec<Field>,
    },
    Shape(NewShape),
    /// Also `if`, as a match on a bool.
    Match(Expr, Vec<Arm>),
    Block(Vec<LocalLet>, Expr),
    /// With `copies`, it is kept for later, and takes along copies of these variables.
    Closure {
        parameters: Pattern,
        body: Expr,
        copies: Option<Vec<Ident>>,
        /// Those of the copies that it reads. The rest are only spelled like a field or a local.
        reads: Vec<Ident>,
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
    /// `mouse clicks …`, with its verb.
    Clicks(Ident, Party),
    /// `keyboard types letter`, with its verb.
    Types(Ident, Ident),
    /// `play script`. Where it may stand, it has become the name of the result before it is checked.
    Play(Expr),
    Mistake(Mistake),
}

/// The parser says `Unknown`, and the checker corrects it where it can.
#[derive(Clone, Copy)]
pub enum ReceiverType {
    Unknown,
    Copy,
    ListOrText,
}

/// What follows the dot of a field.
#[derive(Clone)]
pub struct Member {
    pub token: TokenTree,
    pub role: Role,
}

/// What a member may be. The parser says `Field`, and the checker corrects it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A field, whatever its base.
    Field,
    /// A property if its base turns out to be a shape.
    Property,
}

#[derive(Clone)]
pub struct NewShape {
    /// Of the core's `Kind`.
    pub variant: Ident,
    pub settings: Vec<Setting>,
}

#[derive(Clone)]
pub struct Setting {
    pub name: Ident,
    /// That of the built-in property, unless it is likely to be the user's.
    pub likely: Option<Type>,
    pub value: Expr,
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

impl Origin {
    pub const VARIABLE: Self = Self::Variable { is_untyped: false };
}

impl Member {
    pub fn new(token: impl Into<TokenTree>) -> Self {
        Self { token: token.into(), role: Role::Field }
    }
}

impl Expr {
    pub fn new(tokens: impl ToTokens, kind: ExprKind) -> Self {
        Self { tokens: tokens.into_token_stream(), kind: Box::new(kind), certain: Certain::Nothing }
    }

    pub fn name(name: Ident) -> Self {
        Self::new(name.clone(), ExprKind::Name(name, Origin::Rust))
    }

    pub fn bool(value: bool, at: Span) -> Self {
        Self::new(Ident::new(if value { "true" } else { "false" }, at), ExprKind::Bool)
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

    /// Whether it gets its type from where it goes.
    pub fn takes_any_type(&self) -> bool {
        match &*self.without_parens().kind {
            ExprKind::Name(name, _) => name == "None",
            ExprKind::List(items) => items.is_empty(),
            _ => false,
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

//! The commands. Each file holds all that the macro knows of a command or of a few close relatives:
//! a `SYNTAX` that reads them, and a type for each that implements [`Command`].

mod assign;
mod background;
mod bind;
mod block;
mod branch;
mod cut_off;
mod declare;
mod escape;
mod for_each;
pub mod give_back;
mod loops;
mod morph;
mod motion;
mod pause;
mod play;
mod presence;
mod scene;
mod temporary;
mod tween;
mod wait;

use std::any::Any;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::ast::Expr;
use crate::check::Checker;
use crate::expand::{Compiler, stretch};
use crate::parse::{Cursor, Parsed};
pub use assign::assignment_or_call;
pub use block::Block;
use escape::Escape;

const SYNTAX: &[&[Syntax]] = &[
    background::SYNTAX,
    bind::SYNTAX,
    block::SYNTAX,
    branch::SYNTAX,
    cut_off::SYNTAX,
    declare::SYNTAX,
    escape::SYNTAX,
    for_each::SYNTAX,
    give_back::SYNTAX,
    loops::SYNTAX,
    morph::SYNTAX,
    motion::SYNTAX,
    pause::SYNTAX,
    play::SYNTAX,
    presence::SYNTAX,
    scene::SYNTAX,
    temporary::SYNTAX,
    tween::SYNTAX,
    wait::SYNTAX,
];

pub type Boxed = Box<dyn Command>;

pub enum Syntax {
    /// A word that starts a statement, and what reads the rest. `parse::keyword` says where it counts.
    Keyword(&'static str, fn(&mut Cursor) -> Parsed<Boxed>),
    /// A clause that follows a whole command and wraps it. `parse` starts at its first word.
    Suffix { is_at: fn(&Cursor) -> bool, parse: fn(&mut Cursor, Statement) -> Parsed<Boxed> },
}

pub fn syntax() -> impl Iterator<Item = &'static Syntax> + Clone {
    SYNTAX.iter().copied().flatten()
}

/// In alphabetical order.
pub fn keywords() -> Vec<&'static str> {
    let word =
        |syntax: &Syntax| if let Syntax::Keyword(word, _) = *syntax { Some(word) } else { None };
    let mut words: Vec<_> = syntax().filter_map(word).collect();
    words.sort_unstable();
    words
}

pub trait Command: Any {
    /// Resolves the names in its parts, declares its own, and reports mistakes.
    fn check(&mut self, checker: &mut Checker);

    fn timing(&self) -> Timing;

    /// For one in the background: why it is a mistake that its block ends at once, and the remedy.
    fn cut_short(&self) -> &'static str {
        "this runs in the background until its block ends, and the block ends at once; \
         put a command that takes time after it, such as `wait forever;`. \
         If what follows the block must not wait, start the whole block in the background: \
         `meanwhile if`, `meanwhile together for` or `meanwhile play`"
    }

    /// `at` is its first token.
    fn expand(&self, at: Span) -> Expansion;

    /// Rust statements that do what it does, for the compiled form of a loop around it: see
    /// [`stretch`](crate::expand::stretch). With `None`, the loop is interpreted.
    fn compile(&self, _at: Span, _: &mut Compiler) -> Option<TokenStream> {
        None
    }

    /// The commands that it holds.
    fn body(&self) -> Option<Body<'_>> {
        None
    }

    fn ending(&self) -> Ending {
        Ending::SemicolonOrBraces
    }

    /// What it evaluates once, before all else. A `play` may stand in that.
    fn first_value(&mut self) -> Option<&mut Expr> {
        None
    }

    /// The variable to which it gives a whole new value.
    fn assigned_variable(&self) -> Option<&Ident> {
        None
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// It takes no time, beyond what its body takes.
    Instant,
    TakesTime,
    /// It runs beside the rest of its block, and ends with it.
    Background,
}

pub struct Body<'c> {
    pub nesting: Nesting,
    pub statements: Vec<&'c Statement>,
}

impl<'c> Body<'c> {
    pub fn new(nesting: Nesting, statements: impl IntoIterator<Item = &'c Statement>) -> Self {
        Self { nesting, statements: statements.into_iter().collect() }
    }
}

/// How a command runs its body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nesting {
    Inline,
    Loop,
    /// Each pass is a task.
    ParallelLoop,
    Task,
    /// Each statement is a task, and they start together.
    Arms,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    SemicolonOrBraces,
    /// Braces at its end are a value's, so they need a `;` too.
    Semicolon,
    /// It ends in its one shape, so a `,` there is an attempt to give it several.
    OneShape,
}

/// Rust that builds a command's data.
pub enum Expansion {
    /// An expression that gives the `Command`.
    Command(TokenStream),
    /// The same, between Rust statements. The names that `after` declares last to the end of the block.
    Naming { before: TokenStream, command: TokenStream, after: TokenStream },
    /// Rust statements that push any number of commands, and whose names last likewise.
    Pushes(TokenStream),
}

pub struct Statement {
    /// Its first token, whose line errors name.
    pub span: Span,
    pub command: Boxed,
    /// The names that it leaves in scope. The checker fills this in, and the next.
    pub declares: Vec<Ident>,
    /// It declares a name that has meant something of Rust's, as in `let speed = speed;`.
    pub hides_a_rust_name: bool,
}

impl Statement {
    pub fn new(span: Span, command: impl Command) -> Self {
        Self::boxed(span, Box::new(command))
    }

    pub fn boxed(span: Span, command: Boxed) -> Self {
        let command = play::with_plays_first(span, command);
        Self { span, command, declares: Vec::new(), hides_a_rust_name: false }
    }

    pub fn is<C: Command>(&self) -> bool {
        self.as_ref::<C>().is_some()
    }

    fn as_ref<C: Command>(&self) -> Option<&C> {
        (&*self.command as &dyn Any).downcast_ref()
    }

    fn as_mut<C: Command>(&mut self) -> Option<&mut C> {
        (&mut *self.command as &mut dyn Any).downcast_mut()
    }

    pub fn compile(&self, compiler: &mut Compiler) -> Option<TokenStream> {
        let counted = || stretch::count(self.span, 1).into_iter();
        match self.as_ref() {
            Some(Escape::Break) => Some(counted().chain(quote!(break;)).collect()),
            Some(Escape::Continue) => Some(counted().chain(quote!(continue;)).collect()),
            _ => self.command.compile(self.span, compiler),
        }
    }

    pub fn is_background(&self) -> bool {
        self.command.timing() == Timing::Background
    }

    pub fn children(&self) -> Vec<&Self> {
        self.command.body().map(|body| body.statements).unwrap_or_default()
    }
}

/// Stands for a statement that could not be read.
pub struct Unreadable;

impl Command for Unreadable {
    fn check(&mut self, _: &mut Checker) {}

    /// It may have, and the background commands before it are not to be blamed too.
    fn timing(&self) -> Timing {
        Timing::TakesTime
    }

    fn expand(&self, _: Span) -> Expansion {
        Expansion::Pushes(TokenStream::new())
    }
}

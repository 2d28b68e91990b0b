//! The grammars of programming languages, through syntect.

use std::sync::LazyLock;

use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxReference, SyntaxSet};

use super::{Highlighted, Role, Span};
use crate::limits::{MAX_CODE_BYTES, MAX_CODE_LINE_BYTES};
use crate::scene::near_names;
use crate::{Error, Result};

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

/// Names that are neither a grammar's own nor a file's ending.
const ALIASES: &[(&str, &str)] = &[
    ("assembly", "asm"),
    ("csharp", "cs"),
    ("fortran", "f90"),
    ("fsharp", "fs"),
    ("golang", "go"),
    ("jsx", "tsx"),
    ("objc", "objective-c"),
    ("python3", "python"),
    ("shell", "sh"),
];

/// TextMate's names. The first that a scope begins with counts.
const ROLES: &[(&str, Role)] = &[
    ("comment", Role::Comment),
    ("constant", Role::Constant),
    ("string", Role::String),
    ("meta.interpolation", Role::Plain),
    ("keyword.operator.logical.python", Role::Keyword),
    ("keyword.operator.word", Role::Keyword),
    ("keyword.operator", Role::Plain),
    ("keyword", Role::Keyword),
    ("storage", Role::Keyword),
    ("variable.language", Role::Keyword),
    ("entity.name.tag", Role::Keyword),
    ("entity.name.function", Role::Function),
    ("variable.function", Role::Function),
    ("support.function", Role::Function),
    ("support.macro", Role::Function),
    ("entity", Role::Type),
    ("support", Role::Type),
    ("markup.heading", Role::Function),
    ("markup.inserted", Role::String),
    ("markup.deleted", Role::Constant),
    ("markup.raw", Role::String),
];

/// With no grammar it is plain text.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::scene) struct Language(Option<&'static SyntaxReference>);

impl Language {
    pub fn named(name: &str) -> Result<Self> {
        let token = name.trim().trim_start_matches('.').to_lowercase();
        if ["", "text", "plain"].contains(&&*token) {
            return Ok(Self(None));
        }
        let alias = ALIASES.iter().find(|(alias, _)| *alias == token).map(|(_, meant)| *meant);
        let syntax = SYNTAXES.find_syntax_by_token(alias.unwrap_or(&token)).ok_or_else(|| {
            let shown = SYNTAXES.syntaxes().iter().filter(|syntax| !syntax.hidden);
            let names: Vec<_> = shown.map(|syntax| syntax.name.to_lowercase()).collect();
            let names = names.iter().map(String::as_str).chain(ALIASES.iter().map(|it| it.0));
            let advice = match near_names(name, names) {
                Some(names) => format!("the nearest are {names}"),
                None => {
                    "give its name or the ending of its files, such as \"python\" or \"rs\"".into()
                }
            };
            Error::program(format!("there is no language called {name:?}; {advice}"))
        })?;
        Ok(Self(Some(syntax)))
    }

    pub fn highlight(self, source: &str) -> Result<Highlighted> {
        static SCOPES: LazyLock<Vec<(Scope, Role)>> = LazyLock::new(|| {
            ROLES.iter().filter_map(|&(name, role)| Some((Scope::new(name).ok()?, role))).collect()
        });
        let Some(syntax) = self.0 else { return Ok(Highlighted::default()) };
        if source.len() > MAX_CODE_BYTES || source.lines().any(|it| it.len() > MAX_CODE_LINE_BYTES)
        {
            return Err(Error::limit(format!(
                "code with a `language` can have {MAX_CODE_BYTES} bytes, and {MAX_CODE_LINE_BYTES} in a line"
            )));
        }
        let role_of =
            |scope: &Scope| SCOPES.iter().find(|it| it.0.is_prefix_of(*scope)).map(|it| it.1);
        let (mut state, mut stack) = (ParseState::new(syntax), ScopeStack::new());
        let (mut spans, mut start) = (Vec::new(), 0);
        for (line, number) in format!("{source}\n").split_inclusive('\n').zip(1..) {
            let failed = |cause: &dyn std::fmt::Display| {
                Error::program(format!("line {number} cannot be read as {}: {cause}", syntax.name))
            };
            for (at, change) in state.parse_line(line, &SYNTAXES).map_err(|it| failed(&it))? {
                stack.apply(&change).map_err(|it| failed(&it))?;
                let role = stack.as_slice().iter().rev().find_map(role_of).unwrap_or(Role::Plain);
                spans.push(Span { start: start + at, role });
            }
            start += line.len();
        }
        Ok(Highlighted(spans))
    }
}

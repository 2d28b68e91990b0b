//! The tokens of a formula's source.

use std::ops::Range;

use ratex_lexer::Lexer;

const DEFINERS: &[&str] = &["\\def", "\\gdef", "\\edef", "\\xdef"];
const LATEX_DEFINERS: &[&str] = &["\\newcommand", "\\renewcommand", "\\providecommand"];

/// With no spaces and no comments. `\begin{name}` and `\end{name}` are one each.
pub(super) struct Tokens<'a> {
    pub source: &'a str,
    pub spans: Vec<Range<usize>>,
}

impl<'a> Tokens<'a> {
    pub fn of(source: &'a str) -> Self {
        let mut spans: Vec<Range<usize>> = Vec::new();
        for token in Lexer::new(&super::with_line_feeds(source)).lex_all() {
            let text = source.get(token.loc.start..token.loc.end).unwrap_or("");
            let text = if text.starts_with("\\ ") { text } else { text.trim_end() };
            let span = token.loc.start..token.loc.start + text.len();
            let is_unclosed = |last: &Range<usize>| {
                let command = source[last.clone()].split('{').next().unwrap_or("").trim_end();
                ["\\begin", "\\end"].contains(&command) && !source[last.clone()].ends_with('}')
            };
            match spans.last_mut() {
                _ if text.is_empty() => {}
                Some(last) if is_unclosed(last) => last.end = span.end,
                _ => spans.push(span),
            }
        }
        Self { source, spans }
    }

    /// Empty past the end.
    pub fn text(&self, index: usize) -> &'a str {
        self.spans.get(index).map_or("", |span| &self.source[span.clone()])
    }

    /// The token that ends what a `{`, a `\left` or a `\begin` starts.
    pub fn closer_of(&self, index: usize) -> Option<usize> {
        let pairs = [("{", "}"), ("\\left", "\\right"), ("\\begin", "\\end")];
        let (open, close) = pairs.into_iter().find(|(open, _)| self.is(index, open))?;
        let mut depth = 0;
        (index..self.spans.len()).find(|&at| {
            depth += i32::from(self.is(at, open)) - i32::from(self.is(at, close));
            depth == 0
        })
    }

    /// Whatever the name of an environment.
    pub fn is(&self, index: usize, command: &str) -> bool {
        let rest = self.text(index).strip_prefix(command);
        rest.is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('{'))
    }

    /// The tokens of each definition of a macro. They draw nothing where they stand.
    pub fn definitions(&self) -> Vec<Range<usize>> {
        let (mut definitions, mut next) = (Vec::new(), 0);
        let body_from =
            |start: usize| self.closer_of((start..self.spans.len()).find(|&at| self.is(at, "{"))?);
        while next < self.spans.len() {
            let last = match self.text(next) {
                text if DEFINERS.contains(&text) => body_from(next + 2),
                text if LATEX_DEFINERS.contains(&text) => {
                    body_from(self.closer_of(next + 1).unwrap_or(next + 1) + 1)
                }
                "\\let" => Some(next + 2 + usize::from(self.is(next + 2, "="))),
                _ => None,
            };
            let end = last.map(|last| (last + 1).min(self.spans.len()));
            definitions.extend(end.map(|end| next..end));
            next = end.unwrap_or(next + 1);
        }
        definitions
    }

    /// The places of each `\\` that ends a line of the formula, and not a row of a matrix within it.
    pub fn line_breaks(&self) -> Vec<usize> {
        let all = self.spans.len();
        let is_one_environment = self.is(0, "\\begin") && self.closer_of(0) == Some(all - 1);
        let mut depth = -i32::from(is_one_environment);
        let ends_line = |&at: &usize| {
            depth += i32::from(self.is(at, "\\begin") || self.is(at, "{"));
            depth -= i32::from(self.is(at, "\\end") || self.is(at, "}"));
            depth == 0 && ["\\\\", "\\newline", "\\cr"].contains(&self.text(at))
        };
        (0..all).filter(ends_line).map(|at| self.spans[at].start).collect()
    }

    /// For an error that states no place: the first token that it names, what it quotes, or else the end.
    pub fn blamed_by(&self, message: &str) -> usize {
        let words = || message.split([' ', '\'', '"', ':', ',']).filter(|word| !word.is_empty());
        let is_named = |&at: &usize| {
            let text = self.text(at);
            let name =
                text.split(['{', '}']).nth(1).filter(|_| text.starts_with('\\')).unwrap_or(text);
            (text.starts_with('\\')
                || !text.chars().all(|it| it.is_ascii_alphanumeric() || "{}".contains(it)))
                && words().any(|word| word == name)
        };
        let quoted =
            || Some(self.source.find(&format!("{{{}}}", message.split('\'').nth(1)?))? + 1);
        let named = (0..self.spans.len()).find(is_named).map(|at| self.spans[at].start);
        named.or_else(quoted).unwrap_or(self.source.trim_end().len())
    }
}

/// Where the source has the tokens of `wanted`, whatever the spaces between them.
pub(in crate::scene::lettering) fn matches(source: &str, wanted: &str) -> Vec<Range<usize>> {
    let (source, wanted) = (Tokens::of(source), Tokens::of(wanted));
    let (mut found, mut next, length) = (Vec::new(), 0, wanted.spans.len());
    while length > 0 && next + length <= source.spans.len() {
        if (0..length).all(|at| source.text(next + at) == wanted.text(at)) {
            found.push(source.spans[next].start..source.spans[next + length - 1].end);
            next += length;
        } else {
            next += 1;
        }
    }
    found
}

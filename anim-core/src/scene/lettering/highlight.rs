//! Telling the keywords, strings and comments of a program apart, and their colours.

#[cfg(feature = "code")]
mod syntaxes;

#[cfg(feature = "code")]
pub(in crate::scene) use syntaxes::Language;

use crate::value::{Color, hex};

/// Without the feature there is only plain text.
#[cfg(not(feature = "code"))]
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::scene) struct Language;

#[cfg(not(feature = "code"))]
impl Language {
    pub fn named(_: &str) -> crate::Result<Self> {
        Err(crate::Error::needs_feature("highlighted code", "code"))
    }

    pub fn highlight(self, _: &str) -> crate::Result<Highlighted> {
        Self::named("").map(|_| Highlighted::default())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "code"), allow(dead_code, reason = "only a language gives the others"))]
enum Role {
    Plain,
    Comment,
    Keyword,
    String,
    Constant,
    Function,
    Type,
}

/// In the order of the source. Each lasts until the next.
#[derive(Debug, Default)]
pub(in crate::scene) struct Highlighted(Vec<Span>);

#[derive(Debug)]
struct Span {
    start: usize,
    role: Role,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::scene) enum Theme {
    #[default]
    Light,
    Dark,
}

impl Theme {
    /// Each has a contrast of at least 4.5 with white, or with `#202020`.
    fn color_of(self, role: Role) -> Color {
        let [light, dark] = match role {
            Role::Plain => const { [hex("#24272e"), hex("#e3e6ec")] },
            Role::Comment => const { [hex("#697180"), hex("#8b93a3")] },
            Role::Keyword => const { [hex("#a626a0"), hex("#d79bf5")] },
            Role::String => const { [hex("#1d7a38"), hex("#9ad68a")] },
            Role::Constant => const { [hex("#b3510a"), hex("#f5ab6e")] },
            Role::Function => const { [hex("#1f5fd0"), hex("#7ab8ff")] },
            Role::Type => const { [hex("#0b7583"), hex("#62d4d0")] },
        };
        if self == Self::Dark { dark } else { light }
    }

    pub fn color_at(self, code: &Highlighted, at: usize) -> Color {
        let begun = &code.0[..code.0.partition_point(|span| span.start <= at)];
        self.color_of(begun.last().map_or(Role::Plain, |span| span.role))
    }

    pub fn color_of_numbers(self) -> Color {
        self.color_of(Role::Comment).with_alpha(0.7)
    }
}

//! From tokens to a [`Program`].

pub mod clause;
mod cursor;
mod expression;
pub mod keyword;
mod literal;
mod macro_call;
mod pattern;
mod primary;
mod statement;

use proc_macro2::{Delimiter, TokenStream};

use crate::ast::{Canvas, Form, Program};
use crate::mistakes::{Mistake, Mistakes};
use crate::schema::Schema;
pub use cursor::Cursor;
pub use macro_call::words_in;
pub use pattern::pattern;
pub use statement::{ASSIGNMENTS, ONE_AT_A_TIME};

pub type Parsed<T> = Result<T, Mistake>;

pub fn program(tokens: TokenStream, form: Form, schema: &Schema, mistakes: &Mistakes) -> Program {
    let mut cursor = Cursor::new(tokens, schema, mistakes);
    let (mut canvas, keyword) = (None, cursor.span());
    if form == Form::Animation
        && cursor.is_group_at(1, Delimiter::Brace)
        && cursor.eat_word("canvas")
    {
        let fields =
            cursor.group(Delimiter::Brace).map(|mut braces| braces.fields()).unwrap_or_default();
        canvas = Some(Canvas { keyword, fields });
    }
    Program { form, canvas, body: cursor.statements() }
}

//! From tokens to a [`Program`].

mod command;
mod control;
mod cursor;
mod expression;
mod literal;
mod macro_call;
mod pattern;
mod primary;
mod statement;

use proc_macro2::{Delimiter, TokenStream};

use crate::ast::{Canvas, Form, Program};
use crate::mistakes::{Mistake, Mistakes};
use cursor::Cursor;
pub use macro_call::words_in;

type Parsed<T> = Result<T, Mistake>;

pub fn program(tokens: TokenStream, form: Form, mistakes: &Mistakes) -> Program {
    let mut cursor = Cursor::new(tokens, mistakes);
    let mut canvas = None;
    if form == Form::Animation && cursor.is_at_canvas() {
        let keyword = cursor.span();
        cursor.advance(1);
        let fields =
            cursor.group(Delimiter::Brace).map(|mut braces| braces.fields()).unwrap_or_default();
        canvas = Some(Canvas { keyword, fields });
    }
    Program { form, canvas, body: cursor.statements() }
}

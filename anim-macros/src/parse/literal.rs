use proc_macro2::Literal;
use syn::Lit;

use super::Cursor;
use crate::ast::ExprKind;

const RUST_SUFFIXES: &[&str] = &[
    "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128",
    "usize",
];

pub fn literal(cursor: &Cursor, literal: Literal) -> ExprKind {
    let parsed = Lit::new(literal.clone());
    let (digits, suffix) = match &parsed {
        Lit::Int(number) => (number.base10_digits(), number.suffix()),
        Lit::Float(number) => (number.base10_digits(), number.suffix()),
        Lit::Str(text) => return ExprKind::Text(text.value()),
        _ => return ExprKind::Literal,
    };
    let Some(number) = digits.parse().ok().filter(|number: &f64| number.is_finite()) else {
        return ExprKind::Mistake(cursor.mistakes.on(literal, "this number is too large"));
    };
    let value = match suffix {
        "" | "s" => number,
        "ms" => number / 1000.0,
        "deg" => number / 180.0 * std::f64::consts::PI,
        _ if RUST_SUFFIXES.contains(&suffix) => return ExprKind::Literal,
        _ => {
            let mend = match suffix {
                "px" | "rad" => format!("write just `{digits}`"),
                "sec" | "secs" | "seconds" => format!("write `{digits}s`"),
                "m" | "min" => format!("write `{}s`", number * 60.0),
                _ => "the units are `s`, `ms` and `deg`".into(),
            };
            return ExprKind::Mistake(
                cursor.mistakes.on(literal, format!("there is no unit `{suffix}`; {mend}")),
            );
        }
    };
    ExprKind::Number { value, has_unit: !suffix.is_empty() }
}

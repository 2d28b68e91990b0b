//! The methods that the first release treats by their name. All others go by their receiver's type.
//!
//! Programs can tell the difference on any type, their own too. Of two methods that return `&Tile`,
//! `board.get()` gives the reference and `board.at()` a copy; `counts[&key].sqrt()` compiles although
//! a map's item cannot be changed. So no name can be added here or taken away without breaking one.

use crate::ast::{Expr, ExprKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Treatment {
    /// It gets a copy of its receiver, with any number as an `f64`.
    OnACopy,
    /// It gets a shared reference, and its result may go on borrowing.
    Reading,
    /// Its last argument becomes an item of its receiver.
    Adding,
}

/// They get a shared reference to any receiver that is not a shape.
pub const OF_SHAPES: &[&str] = &["len", "is_empty", "contains", "point_at"];

pub fn treatment(method: &str) -> Option<Treatment> {
    Some(match method {
        "abs" | "acos" | "and_then" | "angle" | "asin" | "atan" | "atan2" | "cbrt" | "ceil"
        | "clamp" | "cloned" | "copied" | "cos" | "div_euclid" | "dot" | "exp" | "expect"
        | "filter" | "floor" | "fract" | "hypot" | "into" | "into_iter" | "is_finite"
        | "is_nan" | "is_none_or" | "is_some_and" | "length" | "ln" | "log10" | "log2" | "map"
        | "map_or" | "max" | "min" | "ok" | "or" | "powf" | "powi" | "rem_euclid" | "round"
        | "signum" | "sin" | "sqrt" | "tan" | "to_degrees" | "to_radians" | "trunc"
        | "try_into" | "unwrap" | "unwrap_or" | "unwrap_or_default" | "unwrap_or_else"
        | "with_alpha" => Treatment::OnACopy,
        "as_bytes" | "as_ref" | "as_slice" | "as_str" | "bytes" | "char_indices" | "chars"
        | "chunks" | "clone" | "cmp" | "cols" | "concat" | "contains_key" | "ends_with"
        | "first" | "get" | "is_none" | "is_some" | "iter" | "join" | "keys" | "last" | "lines"
        | "partial_cmp" | "rows" | "split" | "split_whitespace" | "starts_with"
        | "to_lowercase" | "to_owned" | "to_string" | "to_uppercase" | "to_vec" | "total_cmp"
        | "trim" | "values" | "windows" => Treatment::Reading,
        "push" | "push_back" | "push_front" | "insert" | "fill" | "resize" => Treatment::Adding,
        _ => return None,
    })
}

/// Whether this is a range, or one of the calls that Rust's iterators are made and adapted by.
pub fn is_iterator(expr: &Expr) -> bool {
    match &*expr.without_parens().kind {
        ExprKind::Method { name, .. } => matches!(
            name.to_string().as_str(),
            "iter"
                | "into_iter"
                | "map"
                | "filter"
                | "copied"
                | "cloned"
                | "take"
                | "skip"
                | "rev"
                | "values"
                | "flatten"
        ),
        kind => matches!(kind, ExprKind::Range { .. } | ExprKind::Steps { .. }),
    }
}

/// Whether a method of this name gets a shared reference to its receiver, or a copy.
pub fn only_reads(method: &str, receiver: &Expr) -> bool {
    let is_named = matches!(*receiver.root().kind, ExprKind::Name(..) | ExprKind::Path);
    match treatment(method) {
        Some(Treatment::Reading) => true,
        Some(Treatment::OnACopy) => is_named,
        Some(Treatment::Adding) | None => OF_SHAPES.contains(&method),
    }
}

/// The properties of the first release. A field of such a name is only ever lent; see `keep_fields_in_place`.
pub fn is_a_released_property(name: &str) -> bool {
    const NAMES: &str = "acceleration align anchor arrow bottom cell_size cells corner dash draw fill fixed font \
        font_size frame from gap height left mass on_canvas opacity palette parent points pos \
        radius restitution right rotation scale sheet size smooth source stroke stroke_width svg \
        text to top value velocity visible width wrap x y z zoom";
    NAMES.split(' ').any(|released| released == name)
}

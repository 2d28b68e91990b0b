//! Kinds and properties.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenTree};

use super::{Checker, Known};
use crate::ast::{Field, Member, NewShape, Role, Setting};
use crate::mistakes::{Mistake, listed, nearest};
use crate::schema::{Kind, Property};
use crate::types::Type;
use crate::vocabulary::{CANVAS, SHAPE_METHODS, meant};

pub fn with_article(kind: &str) -> String {
    format!("{} {kind}", if kind.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

pub fn canvas(checker: &mut Checker, fields: &mut Vec<Field>) {
    drop_repeats(checker, fields);
    fields.retain_mut(|Field { name, value }| {
        let Some((setting, wanted)) = CANVAS.iter().find(|(setting, _)| name == setting) else {
            let settings = CANVAS.iter().map(|setting| setting.0);
            let mend = match meant(&name.to_string(), settings.clone()) {
                _ if name == "width" || name == "height" => "write `size: (640, 480)`".into(),
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("it has {}", listed(settings)),
            };
            checker.mistakes.on(&*name, format!("the canvas has no `{name}`; {mend}"));
            return false;
        };
        checker.expect(value, wanted, &format!("`{setting}`"));
        true
    });
}

/// Looks up `name { fields }` in the schema. A field that is wrong is reported and left out.
pub fn new_shape<'s>(
    checker: &mut Checker<'s>,
    name: &Ident,
    mut fields: Vec<Field>,
) -> Result<(&'s Kind, NewShape), Mistake> {
    let kind = checker.schema.kind(name).ok_or_else(|| unknown_kind(checker, name))?;
    drop_repeats(checker, &mut fields);
    let (given, has_source) = (fields.len(), fields.iter().any(|field| field.name == "source"));
    let setting = |Field { name, mut value }| {
        let property = writable(checker, Some(kind), &name).ok()?;
        checker.expect(&mut value, &property.value, &format!("`{name}`"));
        let constant = respanned(&property.constant, &name);
        Some(Setting { constant, wanted: property.value.clone(), value })
    };
    let settings: Vec<_> = fields.into_iter().filter_map(setting).collect();
    if kind.name == "image" && settings.len() == given && !has_source {
        let mend = "an image needs a `source`, as in `image { source: \"ship.png\" }`";
        checker.mistakes.on(name, mend);
    }
    Ok((kind, NewShape { variant: respanned(&kind.variant, name), settings }))
}

fn respanned(name: &Ident, like: &Ident) -> Ident {
    let mut name = name.clone();
    name.set_span(like.span());
    name
}

pub fn unknown_kind(checker: &Checker, kind: &Ident) -> Mistake {
    let kinds = checker.schema.kinds.iter().map(|kind| kind.name.as_str());
    let mend = match meant(&kind.to_string(), kinds.clone()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the kinds are {}", listed(kinds)),
    };
    checker.mistakes.on(kind, format!("there is no kind of shape called `{kind}`; {mend}"))
}

fn drop_repeats(checker: &Checker, fields: &mut Vec<Field>) {
    let mut seen = HashSet::new();
    fields.retain(|Field { name, .. }| {
        let is_new = seen.insert(name.to_string());
        if !is_new {
            checker.mistakes.on(name, format!("`{name}` is given twice; keep one"));
        }
        is_new
    });
}

/// Notes the role of `member`, and gives the type of `base.member`.
pub fn member<'s>(
    checker: &Checker<'s>,
    base: Known<'s>,
    Member { token, role }: &mut Member,
) -> Result<Known<'s>, Mistake> {
    let (text, names) = (token.to_string(), checker.schema.properties.iter());
    *role = match checker.schema.property(&text) {
        Some(property) => Role::Property { is_vector: property.value == Type::Vector },
        None if nearest(&text, names.map(|property| property.name.as_str())).is_some() => {
            Role::NearlyProperty
        }
        None => Role::Field,
    };
    match (base, &*token) {
        (Known::Shape(kind), TokenTree::Ident(name)) => {
            Ok(Known::of(&property(checker, kind, name)?.value))
        }
        (Known::Vector, _) if text == "x" || text == "y" => Ok(Known::Number),
        (Known::Vector, token) => Err(checker.mistakes.on(
            token,
            format!("a vector has no `{text}`; it has `.x`, `.y` and methods such as `.length()`"),
        )),
        _ => Ok(Known::Nothing),
    }
}

fn property<'s>(
    checker: &Checker<'s>,
    kind: Option<&Kind>,
    name: &Ident,
) -> Result<&'s Property, Mistake> {
    let (schema, text) = (checker.schema, name.to_string());
    let is_available = |property: &&Property| kind.is_none_or(|kind| property.belongs_to(kind));
    if let Some(property) = schema.property(&text).filter(is_available) {
        return Ok(property);
    }
    let available = schema.properties.iter().filter(is_available);
    let own: Vec<&str> = available
        .clone()
        .filter(|property| !property.is_common() && property.name != "anchor")
        .map(|property| property.name.as_str())
        .collect();
    let meant = meant(&text, available.map(|property| property.name.as_str()));
    let mend = match meant.filter(|_| schema.property(&text).is_none()) {
        _ if SHAPE_METHODS.contains(&text.as_str()) => format!("write `{text}(…)`"),
        Some(meant) => format!("did you mean `{meant}`?"),
        None if kind.is_some() && !own.is_empty() => format!("besides `pos`, `fill` and the rest that all shapes have, it has {}", listed(own)),
        None => "every shape has `pos`, `rotation`, `scale`, `opacity`, `fill`, `stroke`, `velocity`, and `value` for a number of your own".into(),
    };
    let owner = with_article(kind.map_or("shape", |kind| &kind.name));
    Err(checker.mistakes.on(name, format!("{owner} has no `{name}`; {mend}")))
}

pub fn writable<'s>(
    checker: &Checker<'s>,
    kind: Option<&Kind>,
    name: &Ident,
) -> Result<&'s Property, Mistake> {
    let property = property(checker, kind, name)?;
    if !property.is_read_only(kind) {
        return Ok(property);
    }
    let advice = match (property.name.as_str(), kind.map(|kind| kind.name.as_str())) {
        ("on_canvas", _) => "; use `add` or `remove`",
        ("size" | "width" | "height", Some("text")) => "; set `font_size` or `wrap`",
        ("size" | "width" | "height", Some("grid")) => "; set `cell_size`",
        ("left" | "right" | "top" | "bottom", _) => {
            "; set `x` or `y`, with an `anchor` such as `Anchor::Left`"
        }
        _ => "",
    };
    Err(checker.mistakes.on(name, format!("`{name}` can only be read{advice}")))
}

//! Kinds and properties.

use proc_macro2::{Ident, TokenTree};

use super::{Checker, Known};
use crate::ast::Field;
use crate::mistakes::{Mistake, listed};
use crate::vocabulary::{CANVAS, KINDS, PROPERTIES, Property, meant};

pub fn with_article(kind: &str) -> String {
    format!("{} {kind}", if kind.starts_with(['e', 'i']) { "an" } else { "a" })
}

impl Checker<'_> {
    pub(super) fn canvas(&mut self, fields: &mut Vec<Field>) {
        self.drop_repeats(fields);
        fields.retain_mut(|Field { name, value }| {
            let Some(&(setting, wanted)) = CANVAS.iter().find(|(setting, _)| name == setting)
            else {
                let settings = CANVAS.iter().map(|setting| setting.0);
                let mend = match meant(&name.to_string(), settings.clone()) {
                    _ if name == "width" || name == "height" => "write `size: (640, 480)`".into(),
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => format!("it has {}", listed(settings)),
                };
                self.mistakes.on(&*name, format!("the canvas has no `{name}`; {mend}"));
                return false;
            };
            self.expect(value, wanted, &format!("`{setting}`"));
            true
        });
    }

    pub(super) fn shape(
        &mut self,
        kind: &Ident,
        fields: &mut Vec<Field>,
    ) -> Result<Known, Mistake> {
        let Some(&known_kind) = KINDS.iter().find(|known| kind == known) else {
            return Err(self.unknown_kind(kind));
        };
        self.drop_repeats(fields);
        let has_every_field = fields.len();
        fields.retain_mut(|Field { name, value }| {
            let property = self
                .property(Some(known_kind), name)
                .and_then(|property| self.writable(Some(known_kind), name, property));
            property
                .map(|property| self.expect(value, property.value, &format!("`{name}`")))
                .is_ok()
        });
        if known_kind == "image"
            && fields.len() == has_every_field
            && fields.iter().all(|field| field.name != "source")
        {
            self.mistakes
                .on(kind, "an image needs a `source`, as in `image { source: \"ship.png\" }`");
        }
        Ok(Known::Shape(Some(known_kind)))
    }

    pub(super) fn unknown_kind(&self, kind: &Ident) -> Mistake {
        let mend = match meant(&kind.to_string(), KINDS.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("the kinds are {}", listed(KINDS.iter().copied())),
        };
        self.mistakes.on(kind, format!("there is no kind of shape called `{kind}`; {mend}"))
    }

    fn drop_repeats(&self, fields: &mut Vec<Field>) {
        let mut seen = std::collections::HashSet::new();
        fields.retain(|Field { name, .. }| {
            let is_new = seen.insert(name.to_string());
            if !is_new {
                self.mistakes.on(name, format!("`{name}` is given twice; keep one"));
            }
            is_new
        });
    }

    /// The type of `base.member`.
    pub(super) fn member(&self, base: Known, member: &TokenTree) -> Result<Known, Mistake> {
        match (base, member) {
            (Known::Shape(kind), TokenTree::Ident(name)) => {
                Ok(Known::of(self.property(kind, name)?.value))
            }
            (Known::Vector, TokenTree::Ident(name)) if name == "x" || name == "y" => {
                Ok(Known::Number)
            }
            (Known::Vector, _) => Err(self.mistakes.on(
                member,
                format!(
                    "a vector has no `{member}`; it has `.x`, `.y` and methods such as `.length()`"
                ),
            )),
            _ => Ok(Known::Nothing),
        }
    }

    pub(super) fn property(
        &self,
        kind: Option<&str>,
        name: &Ident,
    ) -> Result<&'static Property, Mistake> {
        let available =
            PROPERTIES.iter().filter(|property| kind.is_none_or(|kind| property.belongs_to(kind)));
        if let Some(property) = available.clone().find(|property| name == property.name) {
            return Ok(property);
        }
        let text = name.to_string();
        let own: Vec<&str> = available
            .clone()
            .filter(|property| !property.is_common() && property.name != "anchor")
            .map(|property| property.name)
            .collect();
        let mend = match meant(&text, available.map(|property| property.name)).filter(|_| Property::named(&text).is_none()) {
            _ if crate::vocabulary::SHAPE_METHODS.contains(&text.as_str()) => format!("write `{text}(…)`"),
            Some(meant) => format!("did you mean `{meant}`?"),
            None if kind.is_some() && !own.is_empty() => format!("besides `pos`, `fill` and the rest that all shapes have, it has {}", listed(own)),
            None => "every shape has `pos`, `rotation`, `scale`, `opacity`, `fill`, `stroke`, `velocity`, and `value` for a number of your own".into(),
        };
        Err(self
            .mistakes
            .on(name, format!("{} has no `{name}`; {mend}", with_article(kind.unwrap_or("shape")))))
    }

    pub(super) fn writable(
        &self,
        kind: Option<&str>,
        name: &Ident,
        property: &'static Property,
    ) -> Result<&'static Property, Mistake> {
        if !property.is_read_only(kind) {
            return Ok(property);
        }
        let mend = match (property.name, kind) {
            ("on_canvas", _) => "use `add` or `remove`",
            ("size" | "width" | "height", Some("text")) => "set `font_size` or `wrap`",
            ("size" | "width" | "height", _) => "set `cell_size`",
            _ => "set `x` or `y`, with an `anchor` such as `Anchor::Left`",
        };
        Err(self.mistakes.on(name, format!("`{name}` can only be read; {mend}")))
    }
}

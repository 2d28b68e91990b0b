//! The core's table of types, kinds and properties (`scene/schema.rs`), which comes before each story.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, LitStr, Result, Token, braced, bracketed, parenthesized};

use crate::types::Type;

pub struct Schema {
    types: Vec<Described>,
    pub kinds: Vec<Kind>,
    pub properties: Vec<Property>,
}

struct Described {
    value: Type,
    description: String,
}

#[derive(PartialEq, Eq)]
pub struct Kind {
    /// Of the core's `Kind`.
    pub variant: Ident,
    pub name: String,
    /// The cargo feature that it needs.
    pub feature: Option<String>,
}

pub struct Property {
    pub name: String,
    pub value: Type,
    writable_on: Kinds,
    only_readable_on: Kinds,
}

#[derive(Default)]
struct Kinds(Vec<String>);

impl Schema {
    /// Takes the three sections and no more, since syn would copy the story at every depth.
    pub fn take_from(tokens: &mut impl Iterator<Item = TokenTree>) -> Result<Self> {
        let (mut table, mut sections) = (Vec::new(), 0);
        while sections < 3
            && let Some(token) = tokens.next()
        {
            let is_braces = |group: &Group| group.delimiter() == Delimiter::Brace;
            sections += u8::from(matches!(&token, TokenTree::Group(group) if is_braces(group)));
            table.push(token);
        }
        syn::parse2(table.into_iter().collect())
    }

    pub fn kind(&self, name: &Ident) -> Option<&Kind> {
        let name = name.to_string();
        self.kinds.iter().find(|kind| kind.name == name)
    }

    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }

    /// For the end of "`radius` takes …".
    pub fn describe(&self, value: &Type) -> &str {
        let listed = self.types.iter().find(|listed| listed.value == *value);
        listed.map_or_else(
            || match value {
                Type::Color => self.describe(&Type::Paint),
                Type::Shape => "a shape",
                Type::Targets => "a shape, a group or an edge, such as `edge.left`",
                Type::Button => "a value such as `Key::Space`",
                Type::Seed => "a value such as `Seed::Fresh`",
                Type::Ease => "a value such as `Ease::OutBack`",
                Type::ColorSpace => "a value such as `ColorSpace::Oklab`",
                Type::Command => "a value such as `script! { wait 1s; }`",
                _ => "a value of another type",
            },
            |listed| &listed.description,
        )
    }
}

impl Property {
    pub fn belongs_to(&self, kind: &Kind) -> bool {
        self.writable_on.has(kind) || self.only_readable_on.has(kind)
    }

    /// With no kind: whether it is so on every kind.
    pub fn is_read_only(&self, kind: Option<&Kind>) -> bool {
        kind.map_or(self.writable_on.0.is_empty(), |kind| !self.writable_on.has(kind))
    }

    pub fn is_common(&self) -> bool {
        self.writable_on.is_all() || self.only_readable_on.is_all()
    }
}

impl Kinds {
    fn is_all(&self) -> bool {
        self.0.iter().any(|name| name == "all")
    }

    fn has(&self, kind: &Kind) -> bool {
        self.is_all() || self.0.contains(&kind.name)
    }
}

impl Parse for Schema {
    fn parse(input: ParseStream) -> Result<Self> {
        Ok(Self {
            types: section(input, "types")?,
            kinds: section(input, "kinds")?,
            properties: section(input, "properties")?,
        })
    }
}

fn section<Row: Parse>(input: ParseStream, title: &str) -> Result<Vec<Row>> {
    Attribute::parse_outer(input)?;
    if !eat_word(input, title) {
        return Err(input.error(format!("the schema needs its `{title}` here")));
    }
    let inside;
    braced!(inside in input);
    let mut rows = Vec::new();
    while !inside.is_empty() {
        Attribute::parse_outer(&inside)?;
        rows.push(inside.parse()?);
        end_row(&inside)?;
    }
    Ok(rows)
}

/// A row ends in `;`, or in braces that only the core reads.
fn end_row(input: ParseStream) -> Result<()> {
    if input.parse::<Option<Token![;]>>()?.is_some() {
        return Ok(());
    }
    input.step(|cursor| match cursor.group(Delimiter::Brace) {
        Some((_, _, rest)) => Ok(((), rest)),
        None => Err(cursor.error("a row of the schema ends in `;` or `{ … }`")),
    })
}

fn eat_word(input: ParseStream, word: &str) -> bool {
    input.cursor().ident().is_some_and(|(found, _)| found == word) && input.parse::<Ident>().is_ok()
}

impl Parse for Described {
    fn parse(input: ParseStream) -> Result<Self> {
        let inside;
        input.parse::<Ident>()?;
        parenthesized!(inside in input);
        Ok(Self { value: inside.parse()?, description: input.parse::<LitStr>()?.value() })
    }
}

impl Parse for Kind {
    fn parse(input: ParseStream) -> Result<Self> {
        let (variant, name) = (input.parse()?, Ident::parse_any(input)?.to_string());
        let feature = eat_word(input, "with").then(|| input.parse::<Ident>()).transpose()?;
        Ok(Self { variant, name, feature: feature.map(|feature| feature.to_string()) })
    }
}

impl Parse for Property {
    fn parse(input: ParseStream) -> Result<Self> {
        input.parse::<Ident>()?;
        input.parse::<Ident>()?;
        let name = input.parse::<Ident>()?.to_string();
        input.parse::<Token![:]>()?;
        let value = input.parse()?;
        input.parse::<Token![,]>()?;
        if !eat_word(input, "of") {
            return Err(input.error("a property of the schema needs `of [kinds]` here"));
        }
        let writable_on = input.parse()?;
        let only_readable_on =
            if eat_word(input, "reads") { input.parse()? } else { Kinds::default() };
        Ok(Self { name, value, writable_on, only_readable_on })
    }
}

impl Parse for Kinds {
    fn parse(input: ParseStream) -> Result<Self> {
        let inside;
        bracketed!(inside in input);
        let names = inside.parse::<TokenStream>()?.into_iter();
        Ok(Self(names.map(|name| name.to_string()).collect()))
    }
}

impl Parse for Type {
    fn parse(input: ParseStream) -> Result<Self> {
        let name: Ident = input.parse()?;
        if input.parse::<Option<Token![<]>>()?.is_none() {
            return Ok(Self::named(&name.to_string()));
        }
        let inner = Box::new(input.parse()?);
        input.parse::<Token![>]>()?;
        match name.to_string().as_str() {
            "Vec" => Ok(Self::List(inner)),
            "Option" => Ok(Self::Optional(inner)),
            _ => Err(syn::Error::new(
                name.span(),
                "a type of the schema is a name, a `Vec<…>` or an `Option<…>`",
            )),
        }
    }
}

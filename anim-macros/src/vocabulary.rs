//! The words of the language: commands, kinds of shape, properties and given names.

pub const COMMANDS: &[&str] = &[
    "add",
    "bind",
    "bounce",
    "break",
    "continue",
    "every",
    "for",
    "if",
    "jump",
    "let",
    "match",
    "meanwhile",
    "morph",
    "move",
    "on",
    "play",
    "race",
    "remove",
    "repeat",
    "stagger",
    "stop",
    "together",
    "tween",
    "wait",
    "while",
];

pub const KINDS: &[&str] =
    &["circle", "ellipse", "rect", "text", "image", "grid", "line", "polygon", "path", "group"];

/// Functions of the prelude that are written without `()`.
pub const BARE_NAMES: &[&str] = &["time", "dt", "canvas", "camera", "mouse", "edge", "contact"];

/// What other tools call things, and our word for each.
const SYNONYMS: &[(&str, &str)] = &[
    ("alpha", "opacity"),
    ("angle", "rotation"),
    ("animate", "tween"),
    ("bg", "background"),
    ("box", "rect"),
    ("center", "pos"),
    ("color", "fill"),
    ("colour", "fill"),
    ("create", "add"),
    ("delay", "wait"),
    ("delete", "remove"),
    ("destroy", "remove"),
    ("gravity", "acceleration"),
    ("label", "text"),
    ("loop", "repeat"),
    ("oval", "ellipse"),
    ("parallel", "together"),
    ("position", "pos"),
    ("r", "radius"),
    ("rectangle", "rect"),
    ("return", "stop"),
    ("rotate", "rotation"),
    ("sleep", "wait"),
    ("spawn", "add"),
    ("speed", "velocity"),
    ("sprite", "image"),
    ("square", "rect"),
    ("triangle", "polygon"),
    ("vel", "velocity"),
    ("when", "on"),
];

/// The word among `known` that was probably meant.
pub fn meant<'a>(word: &str, known: impl IntoIterator<Item = &'a str> + Clone) -> Option<&'a str> {
    let synonym =
        SYNONYMS.iter().find(|(other, _)| other.eq_ignore_ascii_case(word)).map(|pair| pair.1);
    known
        .clone()
        .into_iter()
        .find(|&known| Some(known) == synonym)
        .or_else(|| crate::mistakes::nearest(word, known))
}

/// A type that the language knows by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Vector,
    Bool,
    Text,
    Color,
    Paint,
    Shape,
    Parent,
    Lengths,
    Points,
    Colors,
    Targets,
    /// One of the core's, by name, with an example of it.
    Named(&'static str, &'static str),
}

pub const EASE: Type = Type::Named("Ease", "Ease::OutBack");
pub const COMMAND: Type = Type::Named("Command", "script! { wait 1s; }");
pub const BUTTON: Type = Type::Named("Button", "Key::Space");
pub const SEED: Type = Type::Named("Seed", "Seed::Fresh");
pub const ARROW: Type = Type::Named("Arrow", "Arrow::End");
pub const FONT: Type = Type::Named("Font", "\"fonts/serif.ttf\"");
pub const SOURCE: Type = Type::Named("ImageSource", "\"ship.png\"");

impl Type {
    pub fn describe(self) -> String {
        match self {
            Self::Number => "a number".into(),
            Self::Vector => "a vector, such as `(100, 50)`".into(),
            Self::Bool => "`true` or `false`".into(),
            Self::Text => "text, such as `\"Hello\"` or `format!(\"{score}\")`".into(),
            Self::Color | Self::Paint => "a colour, such as `RED` or `hex(\"#ff8800\")`".into(),
            Self::Shape => "a shape".into(),
            Self::Parent => "a group".into(),
            Self::Lengths => "a list of lengths, such as `[6, 4]`".into(),
            Self::Points => "a list of points, such as `[(0, 0), (40, 0), (20, 30)]`".into(),
            Self::Colors => "a list of colours, such as `[WHITE, BLACK]`".into(),
            Self::Targets => "a shape, a group or an edge, such as `edge.left`".into(),
            Self::Named(_, example) => format!("a value such as `{example}`"),
        }
    }
}

pub struct Property {
    pub name: &'static str,
    pub value: Type,
    /// The kinds that have it. Empty means all.
    kinds: &'static [&'static str],
    /// The kinds of which it can only be read. `*` means all.
    read_only: &'static [&'static str],
}

impl Property {
    pub fn named(name: &str) -> Option<&'static Self> {
        PROPERTIES.iter().find(|property| property.name == name)
    }

    pub fn belongs_to(&self, kind: &str) -> bool {
        self.kinds.is_empty() || self.kinds.contains(&kind)
    }

    pub fn is_read_only(&self, kind: Option<&str>) -> bool {
        self.read_only.iter().any(|&of| of == "*" || Some(of) == kind)
    }

    pub fn is_common(&self) -> bool {
        self.kinds.is_empty()
    }
}

const fn of(kinds: &'static [&'static str], name: &'static str, value: Type) -> Property {
    Property { name, value, kinds, read_only: &[] }
}

const fn size(name: &'static str, value: Type) -> Property {
    Property {
        name,
        value,
        kinds: &["ellipse", "rect", "image", "text", "grid"],
        read_only: &["text", "grid"],
    }
}

const fn derived(name: &'static str, value: Type) -> Property {
    Property { name, value, kinds: &[], read_only: &["*"] }
}

pub const PROPERTIES: &[Property] = {
    use Type::{Bool, Colors, Lengths, Named, Number, Paint, Parent, Points, Text, Vector};
    &[
        of(&[], "pos", Vector),
        of(&[], "x", Number),
        of(&[], "y", Number),
        of(&[], "rotation", Number),
        of(&[], "scale", Number),
        of(&[], "opacity", Number),
        of(&[], "visible", Bool),
        of(&[], "z", Number),
        of(&[], "parent", Parent),
        of(&[], "fixed", Bool),
        of(&[], "fill", Paint),
        of(&[], "stroke", Paint),
        of(&[], "stroke_width", Number),
        of(&[], "dash", Lengths),
        of(&[], "draw", Number),
        of(&[], "velocity", Vector),
        of(&[], "acceleration", Vector),
        of(&[], "restitution", Number),
        of(&[], "mass", Number),
        of(&[], "value", Number),
        of(
            &["circle", "ellipse", "rect", "text", "image", "grid"],
            "anchor",
            Named("Anchor", "Anchor::TopLeft"),
        ),
        of(&["circle"], "radius", Number),
        size("size", Vector),
        size("width", Number),
        size("height", Number),
        of(&["rect"], "corner", Number),
        of(&["text"], "text", Text),
        of(&["text"], "font_size", Number),
        of(&["text"], "font", FONT),
        of(&["text"], "align", Named("Align", "Align::Left")),
        of(&["text"], "wrap", Number),
        of(&["image"], "source", SOURCE),
        of(&["image"], "sheet", Vector),
        of(&["image"], "frame", Number),
        of(&["image"], "smooth", Bool),
        of(&["grid"], "cells", Named("Cells", "Cells::new(10, 20)")),
        of(&["grid"], "cell_size", Number),
        of(&["grid"], "gap", Number),
        of(&["grid"], "palette", Colors),
        of(&["line"], "from", Vector),
        of(&["line"], "to", Vector),
        of(&["line", "path"], "arrow", ARROW),
        of(&["polygon", "path"], "points", Points),
        of(&["path"], "svg", Text),
        of(&["camera"], "zoom", Number),
        derived("left", Number),
        derived("right", Number),
        derived("top", Number),
        derived("bottom", Number),
        derived("on_canvas", Bool),
    ]
};

pub const CANVAS: &[(&str, Type)] = &[
    ("size", Type::Vector),
    ("background", Type::Color),
    ("fps", Type::Number),
    ("title", Type::Text),
    ("seed", SEED),
];

pub const SHAPE_METHODS: &[&str] = &["len", "is_empty", "contains", "point_at"];

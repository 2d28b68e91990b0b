//! SVG files as drawings. usvg resolves the styles, the references and the text.

mod classes;
mod expansion;
mod filters;
mod paint;
mod parts;
mod resources;

use std::path::PathBuf;

use encoding_rs::{Encoding, UTF_8};
use usvg::roxmltree::{Document, Node as Element, ParsingOptions};

use super::drawing::Drawing;
use crate::limits::MAX_SVG_NESTING;
use crate::{Error, Result};
use resources::Resources;

/// Those that usvg reads, and those that are not meant to show.
const UNDERSTOOD: &str = "a circle clipPath defs desc ellipse filter g image line linearGradient marker \
    mask metadata path pattern polygon polyline radialGradient rect stop style svg switch symbol text \
    textPath title tref tspan use view";

/// `folder` is the only place where it may find other files. An error's message is only the cause.
pub(super) fn read(bytes: &[u8], folder: Option<PathBuf>) -> Result<Drawing> {
    let resources = Resources::new(folder);
    let tree = parse(bytes, &resources, 0)?;
    let (page, size) = parts::page(&tree, &resources)?;
    Ok(resources.into_drawing(page, size))
}

/// `depth` counts the files that it is an image in.
fn parse(bytes: &[u8], resources: &Resources, depth: usize) -> Result<usvg::Tree> {
    if bytes.starts_with(&[0x1f, 0x8b]) {
        return Err(Error::file("it is compressed; save it as a plain SVG"));
    }
    if image::guess_format(bytes).is_ok() {
        return Err(Error::file("it is made of pixels, which `image { source: … }` shows"));
    }
    expansion::check_length(bytes.len())?;
    let (text, encoding, is_malformed) = declared_encoding(bytes).unwrap_or(UTF_8).decode(bytes);
    if is_malformed {
        return Err(Error::file(format!("it is not valid {}; save it as UTF-8", encoding.name())));
    }
    expansion::check_entities(&text)?;
    // A declaration after a blank line is not XML, but templates and editors leave them.
    let mut document = xml(text.trim_start())?;
    let restyled = classes::inlined(&document)?;
    if let Some(text) = &restyled {
        drop(document);
        document = xml(text)?;
    }
    let root = document.root_element();
    if !root.has_tag_name("svg") {
        return Err(Error::file(format!("it starts with <{}>, not <svg>", root.tag_name().name())));
    }
    resources.spend(expansion::weigh(&document)?)?;
    note_what_usvg_drops(root, resources);
    let options = usvg::Options {
        font_family: resources::FAMILY.into(),
        max_depth: 2 * MAX_SVG_NESTING as u32,
        ..usvg::Options::default()
    };
    let tree = usvg::Tree::from_xmltree(&document, &options, &resources.resolvers(depth));
    resources.spend(expansion::Weight::default())?;
    tree.map_err(|cause| match cause {
        usvg::Error::InvalidSize => Error::file("its width, height or viewBox is not above 0"),
        usvg::Error::ParsingFailed(usvg::roxmltree::Error::NodesLimitReached) => {
            expansion::too_deep()
        }
        other => Error::file(other.to_string()),
    })
}

fn xml(text: &str) -> Result<Document<'_>> {
    expansion::check_attributes(text)?;
    let nodes_limit = expansion::MOST_NODES;
    let options = ParsingOptions { allow_dtd: true, nodes_limit, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|cause| match cause {
        usvg::roxmltree::Error::NodesLimitReached => expansion::too_many_elements(),
        _ => Error::file(format!("it is not well-formed XML ({cause})")),
    })
}

/// What `<?xml … encoding="…"?>` names. A byte order mark counts before it.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let mut pieces = declaration.split(|&byte| byte == b'"' || byte == b'\'');
    pieces.find(|piece| piece.trim_ascii().starts_with(b"encoding"))?;
    // It could not have been read so far if it were in UTF-16.
    Encoding::for_label(pieces.next()?).map(Encoding::output_encoding)
}

fn note_what_usvg_drops(element: Element, resources: &Resources) {
    let (name, namespace) = (element.tag_name().name(), element.tag_name().namespace());
    if namespace.is_some_and(|own| own != "http://www.w3.org/2000/svg") || name == "metadata" {
        return;
    }
    if !name.starts_with("fe") && UNDERSTOOD.split_whitespace().all(|known| known != name) {
        // A `switch` goes on to its next member, as Illustrator's files intend.
        if !element.parent().is_some_and(|parent| parent.has_tag_name("switch")) {
            resources.note(format!("<{name}> is left out"));
        }
        return;
    }
    for attribute in element.attributes() {
        let value = attribute.value();
        match attribute.name() {
            "href" if name == "use" && !value.starts_with('#') => {
                resources
                    .note(format!("the <use> of {value:?} is left out, as it is in another file"));
            }
            "d" if svgtypes::PathParser::from(value).any(|segment| segment.is_err()) => {
                let id = element.attribute("id").map(|id| format!(" {id:?}")).unwrap_or_default();
                resources.note(format!("the <path>{id} is drawn only up to a mistake in its data"));
            }
            "vector-effect" | "style" if value.contains("non-scaling-stroke") => {
                resources.note("a non-scaling-stroke scales with its shape".into());
            }
            _ => {}
        }
    }
    element
        .children()
        .filter(Element::is_element)
        .for_each(|own| note_what_usvg_drops(own, resources));
}

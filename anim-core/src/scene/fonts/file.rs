//! A font file, which may hold several fonts, each in many variations.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use harfrust::Tag;
use harfrust::font::attribute::Style;

use super::{Face, Variant};
use crate::scene::asset::{Asset, Bytes, Library, Origin};
use crate::{Error, Result};

/// A tween of `font_weight` passes through hundreds.
const KEPT_FACES: usize = 32;
/// The most bytes that Deflate makes of one.
const MOST_INFLATION: u64 = 1032;
/// In degrees. Where a font has no italic, it is slanted by about as much as a browser does.
const SLANT: f32 = -11.0;

pub(super) struct FontFile {
    bytes: Bytes,
    faces: Mutex<VecDeque<KeptFace>>,
}

struct KeptFace {
    index: u32,
    variant: Variant,
    face: Arc<Face>,
}

crate::scene::linking::linked! {
    pub(in crate::scene) WoffDecoder: fn(&[u8]) -> Result<Vec<u8>> = unpack_woff;
}

fn unpack_woff(bytes: &[u8]) -> Result<Vec<u8>> {
    let unpacked = match bytes.starts_with(b"wOFF") {
        true if claimed_length(bytes) > MOST_INFLATION * bytes.len() as u64 => None,
        true => wuff::decompress_woff1(bytes).ok(),
        false => wuff::decompress_woff2(bytes).ok(),
    };
    unpacked.ok_or_else(|| Error::file("it is a damaged WOFF file"))
}

/// Of all its tables, unpacked (WOFF 1.0, sections 4 and 5). The library reserves that much unchecked.
fn claimed_length(woff: &[u8]) -> u64 {
    let Some((header, rest)) = woff.split_first_chunk::<44>() else { return 0 };
    let tables =
        rest.as_chunks::<20>().0.iter().take(u16::from_be_bytes([header[12], header[13]]).into());
    tables.map(|table| u64::from(u32::from_be_bytes(table.as_chunks().0[3]))).sum()
}

impl Asset for FontFile {
    const NAME: &str = "a font";

    fn decode(origin: &Origin) -> Result<Self> {
        let bytes = origin.read()?;
        let file = Self::new(match bytes.first_chunk() {
            Some(b"wOFF" | b"wOF2") => Arc::new(WoffDecoder::get()?(&bytes)?.into()),
            _ => bytes,
        });
        file.font(0).map(|_| file)
    }

    fn memory(&self) -> usize {
        self.bytes.len()
    }
}

impl FontFile {
    pub fn new(bytes: Bytes) -> Self {
        Self { bytes, faces: Mutex::default() }
    }

    /// Also gives the first of the equal origins, so that the bytes of later ones can be dropped.
    pub fn load(origin: &Origin) -> Result<(Origin, Arc<Self>)> {
        static LOADED: Library<FontFile> = Library::new();
        LOADED.load(origin)
    }

    fn font(&self, index: u32) -> Result<harfrust::Font> {
        harfrust::Font::new(self.bytes.clone() as Arc<dyn AsRef<[u8]> + Send + Sync>, index)
            .filter(|font| !font.outline_glyphs().is_empty() || !font.bitmap_strikes().is_empty())
            .ok_or_else(|| Error::file("it is not a TrueType or OpenType font with outlines"))
    }

    /// As near to the variant as that font of the file can go.
    pub fn face(&self, index: u32, variant: Variant) -> Result<Arc<Face>> {
        let mut faces = self.faces.lock().unwrap_or_else(PoisonError::into_inner);
        let place = faces.iter().position(|kept| (kept.index, kept.variant) == (index, variant));
        let kept = match place.and_then(|place| faces.remove(place)) {
            Some(kept) => kept,
            None => KeptFace { index, variant, face: Arc::new(vary(self.font(index)?, variant)) },
        };
        let face = Arc::clone(&kept.face);
        faces.push_front(kept);
        faces.truncate(KEPT_FACES);
        Ok(face)
    }
}

fn vary(font: harfrust::Font, Variant { weight, is_italic }: Variant) -> Face {
    let axis = |name: &[u8; 4]| font.axes().get_by_tag(Tag::new(name));
    let (attributes, weights) = (font.default_attributes(), axis(b"wght"));
    let must_lean = is_italic && attributes.style == Style::Normal;
    let italic = axis(b"ital").map(|axis| (axis.tag(), 1.0));
    let lean = italic.or(axis(b"slnt").map(|axis| (axis.tag(), SLANT))).filter(|_| must_lean);
    let heft = weights.as_ref().zip(weight).map(|(axis, weight)| (axis.tag(), weight.into()));
    let shear = if must_lean && lean.is_none() { libm::tanf(-SLANT.to_radians()) } else { 0.0 };
    let own_weight =
        weights.as_ref().map_or(attributes.weight.value(), |axis| axis.default_value());
    let varied = match (lean, heft) {
        (None, None) => font.clone(),
        _ => font.instance_builder().variations(lean.into_iter().chain(heft)).build(),
    };
    Face::new(varied, own_weight.into(), weights.is_some(), shear.into())
}

/// For a file that is compiled in.
#[cfg(feature = "math")]
pub(in crate::scene) fn bundled_face(bytes: std::borrow::Cow<'static, [u8]>) -> Option<Arc<Face>> {
    FontFile::new(Arc::new(bytes)).face(0, Variant::default()).ok()
}

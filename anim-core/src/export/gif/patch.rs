use rustc_hash::FxHashMap;

use super::CLEAR;
use crate::Region;

/// One image of a GIF: a rectangle of indices into its own palette.
pub(super) struct Patch {
    pub region: Region,
    /// At most 256 colours, with [`CLEAR`] first if it is there.
    pub palette: Vec<u32>,
    pub indices: Vec<u8>,
}

impl Patch {
    pub fn nothing() -> Self {
        Self { region: Region::new(0..1, 0..1), palette: vec![CLEAR], indices: vec![0] }
    }

    /// `None` if there are too many colours. Without `clear`, no pixel may be [`CLEAR`].
    pub fn exact(region: Region, pixels: &[u32], clear: bool) -> Option<Self> {
        let mut palette = Vec::from_iter(clear.then_some(CLEAR));
        let mut known: FxHashMap<u32, u8> = palette.iter().copied().zip(0..).collect();
        let mut indices = Vec::with_capacity(pixels.len());
        for run in pixels.chunk_by(u32::eq) {
            let index = match known.get(&run[0]) {
                Some(&index) => index,
                None => {
                    let index = u8::try_from(palette.len()).ok()?;
                    palette.push(run[0]);
                    *known.entry(run[0]).or_insert(index)
                }
            };
            indices.resize(indices.len() + run.len(), index);
        }
        Some(Self { region, palette, indices })
    }

    /// With a transparent margin. A patch that is not the whole screen always has that colour.
    pub fn grown_over(self, other: Region) -> Self {
        let (old, region) = (self.region, self.region.union(other));
        let width = region.columns().len();
        let mut indices = vec![0; width * region.rows().len()];
        let rows = indices.chunks_mut(width).skip(old.rows().start - region.rows().start);
        for (row, old_row) in rows.zip(self.indices.chunks(old.columns().len())) {
            row[old.columns().start - region.columns().start..][..old_row.len()]
                .copy_from_slice(old_row);
        }
        Self { region, indices, ..self }
    }

    pub fn to_frame(&self, compressed: Vec<u8>) -> gif::Frame<'static> {
        gif::Frame {
            left: self.region.x() as u16,
            top: self.region.y() as u16,
            width: self.region.width() as u16,
            height: self.region.height() as u16,
            transparent: (self.palette[0] == CLEAR).then_some(0),
            palette: Some(color_table(&self.palette)),
            buffer: compressed.into(),
            ..gif::Frame::default()
        }
    }
}

pub(super) fn color_table(palette: &[u32]) -> Vec<u8> {
    palette.iter().flat_map(|color| color.to_be_bytes().into_iter().skip(1)).collect()
}

/// The font of a `text`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Font(());

impl Font {
    /// The font in a file.
    pub fn from_path(_path: impl Into<std::path::PathBuf>) -> Self {
        Self(())
    }

    /// The font in these bytes.
    pub fn from_bytes(_bytes: impl Into<std::borrow::Cow<'static, [u8]>>) -> Self {
        Self(())
    }
}

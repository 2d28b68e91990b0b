//! The HTML file.

use std::io::{self, Write};

use tinyjson::JsonValue;

use super::dry_run::DryRun;
use super::{Settings, lzma, pack};
use crate::files::packed::Files;
use crate::value::{Button, Escaped};

/// Modules, each after those that it imports.
const SCRIPTS: [&str; 8] = [
    include_str!("script/unpack.js"),
    include_str!("script/dom.js"),
    include_str!("script/engine.js"),
    include_str!("script/picture.js"),
    include_str!("script/speaker.js"),
    include_str!("script/input.js"),
    include_str!("script/controls.js"),
    include_str!("script/main.js"),
];

pub(crate) struct Page<'a> {
    pub program: &'a [u8],
    pub settings: &'a Settings,
    pub files: &'a Files<'a>,
    pub dry_run: &'a DryRun,
    pub is_muted: bool,
}

impl Page<'_> {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let pack = pack::write(self.settings, self.files);
        // The template is cut at its marks first, so that none can come from the user's text.
        for (index, part) in include_str!("script/page.html").split("@@").enumerate() {
            match part {
                _ if index % 2 == 0 => out.write_all(part.as_bytes()),
                "title" => write!(out, "{}", Escaped(&self.dry_run.title)),
                "style" => out.write_all(include_bytes!("script/style.css")),
                "about" => {
                    out.write_all(self.about(pack.len())?.replace('<', "\\u003c").as_bytes())
                }
                "program" => write_base85(&lzma::compress(self.program), out),
                "pack" => write_base85(&pack, out),
                _ => SCRIPTS
                    .iter()
                    .flat_map(|module| lines_of(module))
                    .try_for_each(|line| writeln!(out, "{line}")),
            }?;
        }
        Ok(())
    }

    /// The `About` of `script/engine.js`.
    fn about(&self, pack_bytes: usize) -> io::Result<String> {
        let DryRun {
            fps, first_frame, last_frame, last_input, scenes, interests, has_sound, ..
        } = self.dry_run;
        let seconds =
            |frame: u64| JsonValue::Number((frame - first_frame) as f64 / f64::from(*fps));
        let scenes = scenes.all().iter().map(|mark| {
            JsonValue::Array(vec![mark.name.to_string().into(), seconds(mark.frames.start)])
        });
        let buttons = Button::all().map(|button| {
            JsonValue::Array(vec![button.to_string().into(), interests.watches(button).into()])
        });
        let about = object([
            ("programBytes", (self.program.len() as f64).into()),
            ("packBytes", (pack_bytes as f64).into()),
            ("frameSeconds", seconds(first_frame + 1)),
            (
                "length",
                last_frame
                    .or(last_input.map(|last| last.max(*first_frame)))
                    .map_or(JsonValue::Null, seconds),
            ),
            ("scenes", Vec::from_iter(scenes).into()),
            ("buttons", Vec::from_iter(buttons).into()),
            ("isGame", (interests.is_played() || interests.pointer && last_frame.is_none()).into()),
            ("isReplay", last_input.is_some().into()),
            ("isPresenting", self.settings.present.into()),
            ("hasSound", (*has_sound).into()),
            ("maySound", cfg!(feature = "sound").into()),
            ("isMuted", self.is_muted.into()),
        ]);
        about.stringify().map_err(io::Error::other)
    }
}

/// As a list of pairs, since the library's objects have another order each time.
fn object<const N: usize>(fields: [(&str, JsonValue); N]) -> JsonValue {
    Vec::from(fields.map(|(name, value)| JsonValue::Array(vec![name.to_owned().into(), value])))
        .into()
}

/// Of a module that is to share one scope with the others.
fn lines_of(module: &str) -> impl Iterator<Item = &str> {
    let is_code = |line: &&str| {
        !line.is_empty()
            && !["import ", "/*", "* ", "*/", "//"].iter().any(|start| line.starts_with(start))
    };
    module
        .lines()
        .map(str::trim)
        .filter(is_code)
        .map(|line| line.strip_prefix("export ").unwrap_or(line))
}

/// Five characters for four bytes, from `(` to `}` without `<`.
fn write_base85(bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
    bytes.chunks(4).try_for_each(|chunk| {
        let word =
            (0..4).fold(0, |word, at| word << 8 | u32::from(chunk.get(at).copied().unwrap_or(0)));
        let digits = [4, 3, 2, 1, 0].map(|place| b'(' + (word / 85_u32.pow(place) % 85) as u8);
        out.write_all(&digits.map(|digit| digit + u8::from(digit >= b'<')))
    })
}

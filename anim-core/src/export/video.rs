//! MP4 and WebM, through `ffmpeg`.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::clip::Clip;
use super::ffmpeg::{self, Ffmpeg};
use super::planes::Planes;
use super::soundtrack::Soundtrack;
use super::{Quality, Sink, Written, chapters};
use crate::audio::SAMPLE_RATE;
use crate::files::TemporaryFile;
use crate::run::SceneMarks;
use crate::{Renderer, Run};

/// What [`Planes`] holds. From version 7, ffmpeg takes the tags from the frames, and before that from the options.
const COLOR: &str = "-vf \
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv \
    -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Container {
    Mp4,
    WebM,
}

impl Container {
    /// Each with its options, the best first.
    fn encoders(self, quality: Quality) -> Vec<(&'static str, &'static str)> {
        let [x264, openh264, vp9] = match quality {
            Quality::Draft => [
                "-crf 23 -preset ultrafast",
                "-qmin 20 -qmax 28",
                "-crf 32 -b:v 0 -deadline realtime -cpu-used 8 -row-mt 1",
            ],
            Quality::Good => [
                // B-frames would take half as long again, for a smaller file that looks the same.
                "-crf 15 -preset veryfast -bf 0",
                "-qmin 14 -qmax 18",
                "-crf 20 -b:v 0 -cpu-used 4 -row-mt 1",
            ],
            Quality::Best => [
                "-crf 10 -preset medium",
                "-qmin 8 -qmax 12",
                "-crf 10 -b:v 0 -cpu-used 2 -row-mt 1",
            ],
        };
        match self {
            // The second has no constant quality, so its quantiser is held in a narrow range.
            Self::Mp4 => vec![("libx264", x264), ("libopenh264", openh264)],
            Self::WebM => vec![("libvpx-vp9", vp9)],
        }
    }

    fn muxing(self) -> &'static str {
        match self {
            Self::Mp4 => "-movflags +faststart -f mp4",
            Self::WebM => "-f webm",
        }
    }

    fn sound_encoders(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Mp4 => &[("aac", "-b:a 192k")],
            // Before version 6, ffmpeg puts Opus 7 ms ahead of the picture.
            Self::WebM => &[("libvorbis", "-q:a 6"), ("libopus", "-b:a 160k")],
        }
    }
}

/// The first of these that `ffmpeg` has, with its options.
fn best_of(wanted: &[(&str, &str)]) -> io::Result<String> {
    // An ffmpeg that gives no list is left to say what is wrong with it.
    let listed = ffmpeg::encoders();
    let is_there = |name: &str| listed.as_ref().is_none_or(|all| all.iter().any(|own| own == name));
    let Some((name, options)) = wanted.iter().find(|(name, _)| is_there(name)) else {
        let names: Vec<&str> = wanted.iter().map(|&(name, _)| name).collect();
        return Err(io::Error::other(format!(
            "the `ffmpeg` on the PATH has no {} encoder; install one that has, or choose another format",
            names.join(" or ")
        )));
    };
    Ok(format!("{name} {options}"))
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Encoding {
    pub quality: Quality,
    pub is_muted: bool,
}

/// A mix on its way into a file of bare samples.
struct Mix {
    soundtrack: Soundtrack,
    samples: TemporaryFile,
    /// It is chosen at the first sound, so that the lack of one is not found only at the end.
    encoder: Option<String>,
}

impl Mix {
    fn choose_encoder(&mut self, container: Container) -> io::Result<()> {
        if self.encoder.is_none() && self.soundtrack.has_sounded() {
            let encoder = best_of(container.sound_encoders());
            self.encoder =
                Some(encoder.map_err(|lack| io::Error::other(format!("{lack}, or give --mute")))?);
        }
        Ok(())
    }
}

pub(super) struct Video {
    ffmpeg: Ffmpeg,
    renderer: Renderer,
    planes: Planes,
    frames: u64,
    path: PathBuf,
    container: Container,
    fps: u32,
    first_frame: u64,
    scenes: SceneMarks,
    mix: Option<Mix>,
}

impl Video {
    pub fn new(
        file: &TemporaryFile,
        container: Container,
        clip: &Clip,
        encoding: Encoding,
    ) -> io::Result<Self> {
        let path = file.temporary_path().ok_or_else(not_a_file)?;
        let planes = Planes::new(clip.size, container == Container::WebM && !clip.is_opaque());
        let (fps, [width, height]) = (clip.run.fps(), planes.size());
        let options = format!(
            "-f rawvideo -pix_fmt {} -video_size {width}x{height} -framerate {fps} -i pipe:0 \
             {COLOR} -c:v {} {}",
            planes.format(),
            best_of(&container.encoders(encoding.quality))?,
            container.muxing()
        );
        let arguments = words(&options).chain([address(path)]);
        let samples =
            (cfg!(feature = "sound") && !encoding.is_muted).then(|| TemporaryFile::create(path));
        Ok(Self {
            mix: samples.transpose()?.map(|samples| Mix {
                soundtrack: Soundtrack::new(),
                samples,
                encoder: None,
            }),
            ffmpeg: Ffmpeg::start(arguments.collect())?,
            renderer: clip.renderer(),
            planes,
            frames: 0,
            path: path.to_owned(),
            container,
            fps,
            first_frame: clip.run.frame(),
            scenes: SceneMarks::default(),
        })
    }

    /// Chapters and sound are known only once the video is written, so its stream is copied into a new container.
    fn remux(&self) -> io::Result<()> {
        let spare = TemporaryFile::create(&self.path)?;
        let plain = spare.temporary_path().ok_or_else(not_a_file)?;
        fs::copy(&self.path, plain)?;
        let mut arguments = Vec::from_iter(
            words("-i").chain([address(plain)]).chain(words("-f ffmetadata -i pipe:0")),
        );
        let mut streams = "-map 0 -map_chapters 1 -c:v copy".to_owned();
        if let Some(Mix { samples, encoder: Some(encoder), .. }) = &self.mix {
            arguments.extend(words(&format!("-f s16le -ar {SAMPLE_RATE} -ac 2 -i")));
            arguments.push(address(samples.temporary_path().ok_or_else(not_a_file)?));
            streams += &format!(" -map 2 -c:a {encoder}");
        }
        arguments.extend(
            words(&streams).chain(words(self.container.muxing())).chain([address(&self.path)]),
        );
        let mut ffmpeg = Ffmpeg::start(arguments)?;
        let text =
            chapters::metadata(self.scenes.all(), self.first_frame, self.fps, self.container);
        ffmpeg.send(text.as_bytes())?;
        ffmpeg.finish()
    }
}

fn not_a_file() -> io::Error {
    io::Error::other("a video can only go to an ordinary file")
}

fn words(options: &str) -> impl Iterator<Item = OsString> {
    options.split_whitespace().map(OsString::from)
}

/// Without its scheme, a name with a colon is taken for another kind of address.
fn address(path: &Path) -> OsString {
    let mut address = OsString::from("file:");
    address.push(path);
    address
}

impl Sink for Video {
    fn add(&mut self, run: &Run) -> io::Result<()> {
        let frame = self.renderer.draw(run.picture());
        if let Some(changed) = frame.changed() {
            self.planes.update(frame, changed);
        }
        self.frames += 1;
        self.scenes.note(run);
        if let Some(mix) = &mut self.mix {
            mix.soundtrack.add(run, &mut mix.samples)?;
            mix.choose_encoder(self.container)?;
        }
        self.ffmpeg.send(self.planes.bytes())
    }

    fn end_with(&mut self, last: Run) -> io::Result<()> {
        let Some(mix) = &mut self.mix else { return Ok(()) };
        mix.soundtrack.finish(last, &mut mix.samples)?;
        mix.choose_encoder(self.container)?;
        mix.samples.flush()
    }

    fn finish(mut self: Box<Self>) -> io::Result<Written> {
        self.ffmpeg.finish()?;
        self.mix.take_if(|mix| mix.encoder.is_none());
        if !self.scenes.all().is_empty() || self.mix.is_some() {
            self.remux()?;
        }
        Ok(Written { frames: self.frames, size: Some(self.planes.size()) })
    }
}

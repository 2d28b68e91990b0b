//! Running unseen up to a `scene`, past any that would never end by themselves.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Run;
use super::interpreter::survey;
use crate::limits::MAX_EXPORT_SECONDS;
use crate::{Error, ErrorKind, Result};

/// The seconds that a scene may go on with no news.
const PATIENCE: u64 = MAX_EXPORT_SECONDS as u64;
/// The same for one that watches for input.
const PATIENCE_WITH_A_PLAYER: u64 = 60;
/// A scene that has come back this often after being cut off is in an endless loop.
const MOST_CUTS_OF_A_NAME: usize = 10;
/// A story can make up new names for ever.
const MOST_SECONDS: u64 = 6 * 3600;
const MOST_NAMES_LISTED: usize = 100;

/// Goes on to the first frame at which a scene of this name has begun, and returns its number among
/// the chapters. `on_frame` can call the search off.
pub(crate) fn find_scene(
    run: &mut Run,
    name: &str,
    mut on_frame: impl FnMut(&Run) -> Result<()>,
) -> Result<usize> {
    let mut search = Search { last_news: run.frame(), ..Search::default() };
    let (start, fps) = (run.frame(), u64::from(run.fps()));
    loop {
        let mut new = run.chapters().iter().enumerate().skip(search.starts.len());
        let is_past = |has_ended: bool| has_ended && start > 0 && run.frame() == start;
        if let Some((number, _)) =
            new.find(|(_, chapter)| *chapter.name == *name && !is_past(chapter.end.is_some()))
        {
            return Ok(number);
        }
        search.take_news(run);
        if run.is_finished() {
            return Err(search.failure(name, ""));
        }
        let patience = if search.playing.is_empty() { PATIENCE } else { 2 * PATIENCE };
        if let Some(number) = search.overdue(run) {
            search.cut_off(run, number);
        } else if run.frame() - search.last_news > patience * fps
            || run.frame() - start > MOST_SECONDS * fps
        {
            let place = run.interpreter.foreground_place();
            let advice = format!(
                ". The story has not got past {place}; if it waits for input there, give it some with `--input`"
            );
            return Err(search.failure(name, &advice));
        }
        run.step().map_err(|error| search.explain(error, name))?;
        on_frame(run)?;
    }
}

#[derive(Default)]
struct Search {
    /// The first frame of each chapter so far.
    starts: Vec<u64>,
    playing: Vec<usize>,
    /// In the order that they came.
    names: Vec<Rc<str>>,
    cuts: BTreeMap<Rc<str>, usize>,
    last_cut: Option<Rc<str>>,
    /// The last frame with input, a cut, or a scene of a new name. Input that is yet to come does not
    /// count, so that a recording made after a search is played back after the same cuts.
    last_news: u64,
}

impl Search {
    fn take_news(&mut self, run: &Run) {
        let chapters = run.chapters();
        for (number, chapter) in chapters.iter().enumerate().skip(self.starts.len()) {
            self.starts.push(run.frame());
            self.playing.push(number);
            if !self.cuts.contains_key(&chapter.name) {
                self.cuts.insert(chapter.name.clone(), 0);
                self.names.push(chapter.name.clone());
                self.last_news = run.frame();
            }
        }
        self.playing.retain(|&number| chapters[number].end.is_none());
        if run.played_back().next().is_some() {
            self.last_news = run.frame();
        }
    }

    /// The innermost, as the scene that is sought may come later in one around it.
    fn overdue(&self, run: &Run) -> Option<usize> {
        let fps = u64::from(run.fps());
        self.playing.iter().copied().rev().find(|&number| {
            let quiet = run.frame() - self.starts[number].max(self.last_news);
            let awaits_a_player = || {
                self.playing.last() == Some(&number)
                    && survey::watches_input(&run.interpreter, number)
            };
            quiet >= PATIENCE_WITH_A_PLAYER * fps
                && quiet.is_multiple_of(fps)
                && self.cuts[&run.chapters()[number].name] < MOST_CUTS_OF_A_NAME
                && (quiet >= PATIENCE * fps || awaits_a_player())
        })
    }

    fn cut_off(&mut self, run: &mut Run, number: usize) {
        let name = run.chapters()[number].name.clone();
        *self.cuts.entry(name.clone()).or_default() += 1;
        (self.last_cut, self.last_news) = (Some(name), run.frame());
        run.interpreter.skip_chapter(number);
    }

    fn failure(&self, name: &str, advice: &str) -> Error {
        let listed = self.names.iter().take(MOST_NAMES_LISTED).map(|name| format!("{name:?}"));
        let more = (self.names.len() > MOST_NAMES_LISTED).then(|| "…".to_owned());
        let known = match Vec::from_iter(listed.chain(more)).join(", ") {
            none if none.is_empty() => "the story plays no `scene`".to_owned(),
            names => format!("the scenes are {names}"),
        };
        Error::new(ErrorKind::Usage, format!("there is no scene called {name:?}; {known}{advice}"))
    }

    /// The program may count on what a scene would have done, had it not been cut off.
    fn explain(&self, error: Error, name: &str) -> Error {
        let Some(cut) = &self.last_cut else { return error };
        error.with_note(format_args!(
            "on the way to {name:?} the scene {cut:?} did not end, and was cut off; `--input` can play it to its end"
        ))
    }
}

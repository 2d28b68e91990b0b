//! `--text`: the first and the last board as text, after asking for what the flags leave open.

use std::error::Error;
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::path::PathBuf;

use super::board::Board;
use super::options::{Options, Source, parse_generations};
use super::start::starting_board;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Input that goes past either of these does not come from a person, and may never end.
const MAX_ANSWER_BYTES: usize = 4096;
const MAX_TRIES: usize = 100;

/// Questions have a stream of their own, so that `boards` can go to a file.
pub fn run(
    options: &Options,
    seed: u64,
    answers: impl BufRead,
    questions: impl Write,
    boards: impl Write,
) -> Result<()> {
    let mut dialogue = Dialogue { answers, questions };
    let board = match options.source {
        Some(_) => starting_board(options, seed)?,
        None => dialogue.ask_for_board(options, seed)?,
    };
    let generations = match options.generations {
        Some(generations) => generations,
        None => dialogue.ask("How many generations?", |answer| Ok(parse_generations(answer)?))?,
    };
    match print(board, generations, boards) {
        // A reader like `head` leaves when it has what it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write the board: {error}").into())
        }
        _ => Ok(()),
    }
}

fn print(mut board: Board, generations: u64, mut out: impl Write) -> io::Result<()> {
    write!(out, "Initial board:\n{board}")?;
    out.flush()?;
    board.skip(generations);
    write!(out, "Final board:\n{board}")?;
    out.flush()
}

struct Dialogue<R, W> {
    answers: R,
    questions: W,
}

impl<R: BufRead, W: Write> Dialogue<R, W> {
    fn ask_for_board(&mut self, options: &Options, seed: u64) -> Result<Board> {
        let board_from = |source| {
            Ok(starting_board(&Options { source: Some(source), ..options.clone() }, seed)?)
        };
        let random = self.ask("Load from a file (0) or random (1)?", |answer| match answer {
            "0" => Ok(false),
            "1" => Ok(true),
            _ => Err("write 0 or 1".into()),
        })?;
        if random {
            return board_from(Source::Random);
        }
        self.ask("What is the file's name?", |answer| match answer {
            "" => Err("write the path of a pattern file".into()),
            name => board_from(Source::File(unquoted(name))),
        })
    }

    /// Asks until `accept` takes an answer.
    fn ask<T>(&mut self, question: &str, accept: impl Fn(&str) -> Result<T>) -> Result<T> {
        for _ in 0..MAX_TRIES {
            self.say(&format!("{question} "));
            let Some(answer) = self.read_answer()? else {
                self.say("\n");
                return Err(format!("the input ended with no answer to: {question}").into());
            };
            match accept(answer.trim_start_matches('\u{feff}').trim()) {
                Ok(value) => return Ok(value),
                Err(why) => self.say(&format!("Try again: {why}\n")),
            }
        }
        Err(format!("no usable answer in {MAX_TRIES} tries to: {question}").into())
    }

    fn read_answer(&mut self) -> Result<Option<String>> {
        let mut line = Vec::new();
        let mut bounded = self.answers.by_ref().take(MAX_ANSWER_BYTES as u64 + 1);
        match bounded.read_until(b'\n', &mut line) {
            Err(error) => Err(format!("cannot read the answer: {error}").into()),
            Ok(0) => Ok(None),
            Ok(1..=MAX_ANSWER_BYTES) => Ok(Some(String::from_utf8_lossy(&line).into_owned())),
            Ok(_) => Err(format!("an answer is over {MAX_ANSWER_BYTES} bytes long").into()),
        }
    }

    /// Answers from a script are still good when nobody reads the questions.
    fn say(&mut self, text: &str) {
        let _ = self.questions.write_all(text.as_bytes()).and_then(|()| self.questions.flush());
    }
}

/// A terminal puts quotes around the name of a file that is dropped on it.
fn unquoted(name: &str) -> PathBuf {
    let inside = |quote| name.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(name).into()
}

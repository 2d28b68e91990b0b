use std::io::{self, BufRead, BufReader, ErrorKind, Write};

use crate::{PENTOMINO, fixture, parse_flags, text};

#[derive(Debug)]
struct Transcript {
    questions: String,
    boards: String,
}

fn run(flags: &[&str], answers: impl BufRead) -> Result<Transcript, String> {
    let (mut questions, mut boards) = (Vec::new(), Vec::new());
    text::run(&parse_flags(flags).unwrap(), 0, answers, &mut questions, &mut boards)
        .map_err(|error| error.to_string())?;
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ok(Transcript { questions: text(questions), boards: text(boards) })
}

fn one_generation() -> String {
    let last = "***....\n*......\n**.....\n.......\n.....**\n.....**\n";
    format!("Initial board:\n{PENTOMINO}Final board:\n{last}")
}

#[test]
fn with_every_flag_it_asks_nothing() {
    let flags = ["--text", "--pattern", &fixture("pentomino.dat"), "--generations", "1"];
    let Transcript { questions, boards } = run(&flags, io::empty()).unwrap();
    assert_eq!((questions, boards), (String::new(), one_generation()));
}

#[test]
fn it_asks_again_after_a_bad_answer() {
    let file = fixture("pentomino.dat");
    let answers = format!("2\n\n 0 \r\n\nno-such-file\n'{file}'\n-1\nmany\n1");
    let Transcript { questions, boards } = run(&[], answers.as_bytes()).unwrap();
    assert_eq!(boards, one_generation());
    for question in ["(0) or random (1)?", "file's name?", "How many generations?"] {
        assert_eq!(questions.matches(question).count(), 3, "{questions}");
    }
    assert!(questions.contains("no-such-file: cannot read"), "{questions}");
}

#[test]
fn it_asks_only_for_what_is_missing() {
    let flagged = run(&["--random", "--generations", "3"], io::empty()).unwrap();
    let source_asked = run(&["--generations", "3"], &b"\xff\n1\n"[..]).unwrap();
    let count_asked = run(&["--random"], &b"3\n"[..]).unwrap();
    assert_eq!([&source_asked.boards, &count_asked.boards], [&flagged.boards; 2]);
    assert_eq!(count_asked.questions, "How many generations? ");
}

#[test]
fn input_that_ends_early_or_never_is_an_error() {
    assert!(run(&[], &b"1\n"[..]).unwrap_err().contains("ended with no answer to: How many"));
    assert!(run(&[], BufReader::new(io::repeat(0))).unwrap_err().contains("4096 bytes"));
    assert!(run(&[], BufReader::new(io::repeat(b'\n'))).unwrap_err().contains("100 tries"));
}

struct Failing(ErrorKind);

impl Write for Failing {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(self.0.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly_and_a_full_disk_does_not() {
    let options = parse_flags(&["--random"]).unwrap();
    let run = |kind| text::run(&options, 0, &b"1\n"[..], Failing(kind), Failing(kind));
    assert!(run(ErrorKind::BrokenPipe).is_ok());
    assert!(run(ErrorKind::StorageFull).unwrap_err().to_string().contains("cannot write"));
}

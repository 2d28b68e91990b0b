//! Whatever goes wrong, an earlier file stays whole and nothing is left lying about.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering};

use anim_core::prelude::*;
use anim_core::{ErrorKind, Export, Progress};

use crate::samples::{endless, slide};
use crate::{Scratch, assert_mentions};

const MOVING: [&str; 4] = ["a.apng", "a.gif", "a.jsonl", "frames/"];

fn with_earlier_files() -> Scratch {
    let scratch = Scratch::new();
    for name in ["a.apng", "a.gif", "a.jsonl", "a.png", "a.svg", "frames/frame_00000.png"] {
        scratch.write(name, "earlier");
    }
    scratch
}

#[track_caller]
fn assert_untouched(scratch: &Scratch) {
    let names = scratch.names("");
    assert_eq!(names, ["a.apng", "a.gif", "a.jsonl", "a.png", "a.svg", "frames"]);
    assert_eq!(scratch.names("frames"), ["frame_00000.png"]);
    assert!(names[..5].iter().all(|name| scratch.read(name) == "earlier"));
    assert_eq!(scratch.read("frames/frame_00000.png"), "earlier");
}

#[test]
fn a_fault_in_the_program_names_its_line() {
    let scratch = with_earlier_files();
    for name in MOVING.into_iter().chain(["a.png", "a.svg"]) {
        let flags = format!("--out {name} --duration 5s");
        scratch.run("faulty", &flags).expect(1, &["error: ", "program.rs:"]);
    }
    assert_untouched(&scratch);
}

#[test]
fn an_endless_animation_is_refused_before_anything_is_drawn() {
    let scratch = with_earlier_files();
    for name in MOVING.into_iter().chain(["a.mp4", "new/a.gif"]) {
        let error = Export::new(&endless()).save_with_progress(scratch.path(name), |progress| {
            assert!(matches!(progress, Progress::Running { frame: ..=6000, .. }));
            ControlFlow::Continue(())
        });
        assert_mentions(error.unwrap_err(), &["10 minutes", "--duration"]);
    }
    assert_untouched(&scratch);
    let line = line!() + 4;
    let never_moved = animation! {
        let ball = circle { pos: (50, 50), velocity: (0, 100) };
        every 1s { ball.radius += 0; }
        { wait until ball hits edge.top; } for 1000s;
        wait 2s;
    };
    let error = Export::new(&never_moved).save(scratch.path("a.jsonl")).unwrap_err();
    assert_eq!(error.location().unwrap().line(), line);
    let just_in_time = animation! { canvas { fps: 1 } wait 600s; };
    assert_eq!(Export::new(&just_in_time).save(scratch.path("a.jsonl")).unwrap().frames(), 601);
}

#[test]
fn progress_counts_the_frames_and_can_call_the_export_off() {
    let (scratch, slide) = (with_earlier_files(), slide(10, WHITE));
    for name in MOVING {
        let mut seen = Vec::new();
        let outcome = Export::new(&slide).save_with_progress(scratch.path(name), |progress| {
            if let Progress::Writing { done, total, .. } = progress {
                seen.push((done, total));
            }
            if seen.len() == 3 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Interrupted);
        assert_eq!(seen, [(1, 11), (2, 11), (3, 11)]);
    }
    assert_untouched(&scratch);
}

#[test]
fn options_that_make_no_sense_are_refused() {
    let (scratch, slide) = (with_earlier_files(), slide(10, WHITE));
    let export = || Export::new(&slide);
    for (export, name, kind, cause) in [
        (export(), "a.bmp", ErrorKind::Usage, ".gif"),
        (export(), "a", ErrorKind::Usage, "with /"),
        (export().at(-1.0), "a.gif", ErrorKind::Usage, "-1"),
        (export().at(f64::NAN), "a.png", ErrorKind::Usage, "NaN"),
        (export().at(2.0), "a.gif", ErrorKind::Usage, "ends at 1 s"),
        (export().duration(0.0), "a.gif", ErrorKind::Usage, "duration"),
        (export().duration(f64::INFINITY), "a.gif", ErrorKind::Usage, "duration"),
        (export().scale(0.0), "a.png", ErrorKind::Usage, "scale"),
        (export().scale(f64::NAN), "a.png", ErrorKind::Usage, "scale"),
        (export().scale(205.0), "a.png", ErrorKind::Limit, "16400×6150"),
        (export().scale(0.01), "a.svg", ErrorKind::Limit, "1×0"),
        (export().sheet(0), "a.png", ErrorKind::Usage, "at least 1"),
        (export().sheet(4), "a.gif", ErrorKind::Usage, ".png"),
        (export(), "a.gif/b.gif", ErrorKind::File, "a.gif is a file"),
        (export(), "a.gif/", ErrorKind::File, "a.gif"),
    ] {
        let error = export.save(scratch.path(name)).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert_mentions(error, &[cause]);
    }
    assert_untouched(&scratch);
}

#[test]
fn an_animation_that_runs_differently_the_second_time_makes_no_broken_file() {
    fn patience() -> f64 {
        static CALLS: AtomicU32 = AtomicU32::new(0);
        if CALLS.fetch_add(1, Ordering::Relaxed) == 0 { 1.0 } else { 0.1 }
    }
    let scratch = with_earlier_files();
    let fickle = animation! { canvas { size: (4, 4) } wait 100ms; wait patience(); };
    assert_mentions(
        Export::new(&fickle).save(scratch.path("a.apng")).unwrap_err(),
        &["same result"],
    );
    assert_untouched(&scratch);
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::process::Stdio;
    use std::time::Duration;

    use super::*;
    use crate::decode;
    use crate::process::{Outcome, PROGRAM};

    #[test]
    fn a_disk_that_takes_no_more_is_reported() {
        let scratch = with_earlier_files();
        for name in MOVING.into_iter().chain(["a.png", "a.svg"]) {
            let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" --out {name}");
            let mut shell = scratch.launcher("sh", "game");
            Outcome::of(shell.args(["-c", &script, PROGRAM]))
                .expect(1, &["cannot write", name, "too large"]);
        }
        assert_untouched(&scratch);
    }

    #[test]
    fn ctrl_c_clears_up() {
        let scratch = with_earlier_files();
        for (name, folder, signal) in [("a.jsonl", "", "INT"), ("frames/", "frames", "TERM")] {
            let mut command = scratch.command("endless", &format!("--out {name} --duration 10000"));
            let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
            while !scratch.names(folder)[0].starts_with('.') {
                assert!(child.try_wait().unwrap().is_none(), "it ended by itself");
                std::thread::sleep(Duration::from_millis(2));
            }
            let kill = format!("kill -{signal} {}", child.id());
            Outcome::of(scratch.launcher("sh", "").args(["-c", &kill])).expect(0, &[]);
            Outcome::from(child.wait_with_output().unwrap()).expect(130, &["interrupted"]);
        }
        assert_untouched(&scratch);
    }

    #[test]
    fn a_link_is_followed_and_permissions_are_kept() {
        let scratch = Scratch::new();
        let real = scratch.write("real.png", "earlier");
        fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
        symlink(&real, scratch.path("link.png")).unwrap();
        Export::new(&slide(1, WHITE)).save(scratch.path("link.png")).unwrap();
        assert!(scratch.path("link.png").is_symlink());
        assert_eq!(decode::png(&real).dimensions(), (80, 30));
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn a_named_pipe_is_written_not_replaced() {
        let scratch = Scratch::new();
        Outcome::of(scratch.launcher("mkfifo", "").arg("live.jsonl")).expect(0, &[]);
        let path = scratch.path("live.jsonl");
        let reader = std::thread::spawn(move || decode::trace(path));
        let exported = Export::new(&slide(4, WHITE)).save(scratch.path("live.jsonl")).unwrap();
        assert!(exported.path().metadata().unwrap().file_type().is_fifo());
        assert_eq!(reader.join().unwrap().len(), 5);
    }
}

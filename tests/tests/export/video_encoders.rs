#![cfg(unix)]

use crate::Scratch;
use crate::process::Outcome;

/// Exports through an `ffmpeg` that lists some encoders, and writes down its arguments.
fn export_with(scratch: &Scratch, encoders: &[&str], name: &str) -> Outcome {
    let lines = encoders.iter().map(|name| format!(" V....D {name}  not libx264\n"));
    scratch.write(
        "list",
        format!("Encoders:\n V..... = Video\n ------\n{}", String::from_iter(lines)),
    );
    let script = "case $* in *-encoders) cat list;; *) echo \"$*\" >arguments; cat >frames;; esac";
    // Were this process to write the script, another test's child could inherit it half open.
    scratch.write("bin/script", format!("#!/bin/sh\n{script}\n"));
    let install = "cp bin/script bin/ffmpeg && chmod +x bin/ffmpeg";
    Outcome::of(scratch.launcher("sh", "").args(["-c", install])).expect(0, &[]);
    let path = format!("{}:{}", scratch.path("bin").display(), std::env::var("PATH").unwrap());
    Outcome::of(scratch.command("game", &format!("--out {name}")).env("PATH", path))
}

#[test]
fn libopenh264_stands_in_only_for_a_missing_libx264() {
    for (encoders, chosen) in
        [(["libopenh264", "libx264"], "libx264"), (["libx264rgb", "libopenh264"], "libopenh264")]
    {
        let scratch = Scratch::new();
        export_with(&scratch, &encoders, "a.mp4").expect(0, &[]);
        assert!(scratch.read("arguments").contains(&format!("-c:v {chosen} ")));
    }
}

#[test]
fn a_missing_encoder_is_named() {
    let scratch = Scratch::new();
    export_with(&scratch, &["mpeg4"], "a.mp4").expect(1, &["a.mp4", "no libx264 or libopenh264"]);
    export_with(&scratch, &["libx264"], "a.webm").expect(1, &["a.webm", "no libvpx-vp9"]);
    assert_eq!(scratch.names(""), ["bin", "list"]);
}

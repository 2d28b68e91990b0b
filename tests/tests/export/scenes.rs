//! One scene by itself, and chapters.

use std::process::Command;

use anim_core::prelude::*;
use anim_core::testing::TestRun;
use anim_core::{ErrorKind, Export};
use image::RgbaImage;
use serde_json::Value;

use crate::process::Outcome;
use crate::{Scratch, assert_mentions, decode, drawn};

/// At 10 fps "Two" begins between frames 2 and 3, and ends at frame 13.
fn story() -> Animation {
    animation! {
        canvas { size: (40, 30), fps: 10 }
        let size = 2;
        scene "One" { size += random(3, 6); wait 250ms; }
        scene "Two" {
            let dot = circle { radius: size, pos: (0, random(5, 25)), velocity: (30, 0), fill: RED };
            move dot for 1050ms;
        }
        scene "Three" { add rect { fill: BLUE }; wait 1s; }
    }
}

fn dumped(export: Export) -> Vec<RgbaImage> {
    let scratch = Scratch::new();
    export.save(scratch.path("frames/")).unwrap();
    let names = scratch.names("frames").into_iter();
    names.map(|name| decode::png(scratch.path("frames").join(name))).collect()
}

fn traced(export: Export) -> Vec<Value> {
    let scratch = Scratch::new();
    export.save(scratch.path("trace.jsonl")).unwrap();
    scratch.read("trace.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn refusal(export: Export) -> anim_core::Error {
    export.save(Scratch::new().path("trace.jsonl")).unwrap_err()
}

#[test]
fn a_scene_has_the_frames_that_it_has_in_the_whole() {
    let (story, scratch) = (story(), Scratch::new());
    let (whole, two) = (drawn(&story), Export::new(&story).scene("Two"));
    assert!(dumped(two.clone()) == whole[3..13]);
    assert!(dumped(two.clone().at(0.2).duration(0.3)) == whole[5..8]);
    assert!(dumped(two.clone().at(0.5).duration(60.0)) == whole[8..13]);
    assert!(dumped(Export::new(&story).scene("One")) == whole[..3]);
    assert!(dumped(Export::new(&story).scene("Three")) == whole[13..23]);
    for (export, frame, start) in
        [(two.clone(), 12, 0.9), (two.clone().at(0.4), 7, 0.4), (two.clone().at(9.0), 12, 0.9)]
    {
        assert_eq!(export.save(scratch.path("still.png")).unwrap().start(), start);
        assert!(decode::png(scratch.path("still.png")) == whole[frame]);
    }
    assert_eq!(two.save(scratch.path("two.apng")).unwrap().frames(), 10);
    assert_mentions(refusal(two.at(2.0)), &["the scene ends at 0.9 s"]);
}

#[test]
fn earlier_scenes_that_would_never_end_are_cut_off() {
    let game = animation! {
        canvas { size: (8, 8), fps: 2 }
        let done = 0;
        scene "Long" { wait 500s; done += 1; }
        scene "Part" {
            for _level in 0..3 {
                scene "Level" { wait 30s; done += 1; wait until pressed(Key::Space); }
            }
            scene "Inner" { wait 1s; }
            repeat { scene "Again" { wait 1s; } }
        }
        scene "Endless" { wait forever; }
        scene "Last" { wait 1s; }
    };
    let inner = traced(Export::new(&game).scene("Inner"));
    assert_eq!((inner.len(), &inner[0]["names"]["done"]), (2, &4.into()));
    assert_eq!(traced(Export::new(&game).scene("Last")).len(), 2);
    assert_mentions(refusal(Export::new(&game).scene("Endless")), &["the scene has not ended"]);
}

#[test]
fn input_plays_the_scenes_on_the_way() {
    let game = animation! {
        canvas { size: (8, 8), fps: 2 }
        let presses = 0;
        scene "Menu" { for _press in 0..2 { wait until pressed(Key::J); presses += 1; } }
        scene "Game" { wait 1s; }
    };
    let options = RunOptions::new().input("50s tap J\n100s tap J".parse().unwrap());
    let first = traced(Export::new(&game).options(options).scene("Game")).remove(0);
    assert_eq!((&first["time"], &first["names"]["presses"]), (&100.0.into(), &2.into()));
}

#[test]
fn a_wrong_name_lists_the_right_ones_however_the_story_goes_on() {
    let looping = animation! {
        canvas { fps: 1 }
        repeat {
            scene "Menu" { wait until pressed(Key::Space); }
            scene "A \"b\"\n" { wait forever; }
        }
    };
    let counting = animation! {
        canvas { fps: 1 }
        let level = 0;
        repeat { level += 1; scene format!("Level {level}") { wait 10s; } }
    };
    let stuck = animation! {
        canvas { fps: 1 }
        scene "Intro" { wait 1s; }
        wait until pressed(Key::Space);
        scene "two" { wait 1s; }
    };
    for (animation, parts) in [
        (story(), &[r#"no scene called "two"; the scenes are "One", "Two", "Three""#][..]),
        (looping, &[r#"are "Menu", "A \"b\"\n"."#]),
        (counting, &[r#""Level 100", …"#]),
        (stuck, &[r#"are "Intro"."#, "scenes.rs:", "--input"]),
        (animation! { wait 1s; }, &["no `scene`"]),
    ] {
        let error = refusal(Export::new(&animation).scene("two"));
        assert_eq!(error.kind(), ErrorKind::Usage);
        assert_mentions(error, parts);
    }
}

#[test]
fn only_a_failure_before_the_scene_ends_counts() {
    let faulty = animation! {
        canvas { size: (8, 8), fps: 2 }
        let chosen = Vec::<f64>::new();
        scene "Menu" { wait until pressed(Key::J); chosen.push(1); }
        scene "Game" { wait 1s; }
        add circle { radius: chosen[0] };
        scene "End" { wait 1s; }
    };
    assert_eq!(traced(Export::new(&faulty).scene("Game")).len(), 2);
    assert_mentions(
        refusal(Export::new(&faulty).scene("End")),
        &["scenes.rs:", "\"Menu\"", "cut off"],
    );
}

#[test]
fn a_scene_that_takes_no_time_is_its_picture_at_its_cue() {
    let deck = animation! {
        canvas { size: (8, 8), background: WHITE }
        scene "Red" { add rect { fill: RED }; cue; }
        scene "Unseen" { add rect { fill: LIME }; }
        scene "Blue" { add rect { fill: BLUE }; cue; }
    };
    for (name, color) in [("Red", [255, 0, 0, 255]), ("Blue", [0, 0, 255, 255])] {
        let frames = dumped(Export::new(&deck).scene(name));
        assert_eq!((frames.len(), frames[0][(1, 1)].0), (1, color));
    }
    assert_mentions(refusal(Export::new(&deck).scene("Unseen")), &["before any frame", "`cue;`"]);
}

#[test]
fn the_flags_belong_to_main_and_to_those_who_add_them() {
    let scratch = Scratch::new();
    for sample in ["acts", "both_flags"] {
        let mut command = scratch.command(sample, "--out game.apng --scene");
        Outcome::of(command.arg("The game")).expect(0, &["10 frames"]);
        scratch.run(sample, "--scene Game").expect(2, &[r#""Menu", "The game""#]);
        scratch.run(sample, "--present --out a.gif").expect(2, &["--present", "--out"]);
    }
    scratch.run("own_scene_flag", "--scene 2 --present --out a.apng").expect(0, &["21 frames"]);
}

#[test]
fn a_test_skips_to_a_scene_and_clicks_types_and_scrolls_there() {
    let mut run = TestRun::new(&animation! {
        let typed = String::new();
        let turned = 0;
        scene "Menu" { wait until pressed(Key::Space); }
        scene "Form" {
            let button = rect { pos: (100, 100), size: (20, 20) };
            on keyboard types letter { typed.push(letter); }
            every frame { turned += mouse.wheel; }
            wait until mouse clicks button;
        }
        wait forever;
    });
    assert_eq!(run.scene_name(), Some("Menu"));
    run.skip_to_scene("Form").type_text("é!").turn_wheel(-2).click((50, 100));
    assert_eq!((run.get::<String>("typed").as_str(), run.number("turned")), ("é!", -2.0));
    assert_eq!(run.scene_name(), Some("Form"));
    assert_eq!(run.click((100, 100)).scene_name(), None);
}

/// Each chapter's start in milliseconds and its title, and the last one's end.
fn chapters(export: &Export, name: &str) -> (Vec<(u32, String)>, Option<u32>) {
    let scratch = Scratch::new();
    let exported = export.save(scratch.path(name)).unwrap();
    assert_eq!(scratch.names(""), [name]);
    assert_eq!(exported.bytes(), exported.path().metadata().unwrap().len());
    let mut probe = Command::new("ffprobe");
    probe.args("-v error -of json -show_chapters -count_frames -show_streams".split(' '));
    let found: Value =
        serde_json::from_str(&Outcome::of(probe.arg(exported.path())).stdout).unwrap();
    assert_eq!(found["streams"][0]["nb_read_frames"], exported.frames().to_string());
    assert_eq!(found["streams"][0]["color_space"], "bt709");
    let time = |text: &Value| (text.as_str().unwrap().parse::<f64>().unwrap() * 1e3).round() as u32;
    let all = found["chapters"].as_array().unwrap();
    let titled =
        |own: &Value| (time(&own["start_time"]), own["tags"]["title"].as_str().unwrap().into());
    (all.iter().map(titled).collect(), all.last().map(|last| time(&last["end_time"])))
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_has_a_chapter_for_each_scene() {
    let odd = "é=1;#2 \\n \"x\" [CHAPTER]";
    let film = animation! {
        canvas { size: (32, 32), fps: 10 }
        wait 500ms;
        scene "Intro" { wait 1s; }
        wait 500ms;
        scene format!("{odd}") {
            wait 1s;
            scene "two\nlines\\" { wait 1s; }
        }
        scene "End" { wait forever; }
    };
    for name in ["a:b.mp4", "film.webm"] {
        let titles = [(500, "Intro"), (2000, odd), (3000, "two lines\\ "), (4000, "End")];
        let titles = name.ends_with("mp4").then_some((0, "Start")).into_iter().chain(titles);
        let titles = Vec::from_iter(titles.map(|(start, title)| (start, title.to_owned())));
        assert_eq!(
            chapters(&Export::new(&film).duration(5.0), name),
            (titles, Some(5000)),
            "{name}"
        );
        let part = Export::new(&film).at(3.5).duration(1.0);
        assert_eq!(chapters(&part, name).0[1], (500, "End".to_owned()));
        let intro = chapters(&Export::new(&film).scene("Intro"), name);
        assert_eq!(intro, (vec![(0, "Intro".to_owned())], Some(1000)));
        assert_eq!(chapters(&Export::new(&film).duration(0.5), name), (vec![], None));
    }
}

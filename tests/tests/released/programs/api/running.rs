//! Running, drawing, recording, exporting and testing from Rust, and the errors of each.

use anim_core::prelude::*;
use anim_core::testing::{TestRun, TestShape};
use anim_core::{Error, ErrorKind, Export, Exported, Frame, Input, Location, Progress, Recording, Region, Result, Scene, prop};
use std::collections::HashSet;
use std::ops::ControlFlow;

use super::Notes;

fn game() -> Animation {
    animation! {
        canvas { size: (64, 48), background: IVORY, fps: 20, title: "Game", seed: 2 }
        let (taps, all, luck) = (0, group {}, random(0, 1));
        let hero = rect { parent: all, size: (8, 8), pos: (10, 20), velocity: (20, 0), fill: RED };
        add circle { parent: all, radius: 3, pos: (40, 40) };
        on pressed(Key::J) { taps += 1; }
        on released(Mouse::Left) { jump hero to mouse.pos; }
        move hero for 2s;
    }
}

fn cause(error: Error) -> (ErrorKind, Option<u32>) {
    let place: Option<Location> = error.location();
    let start = place.map_or(String::new(), |place| format!("{}:{}: ", place.file(), place.line()));
    assert_eq!(error.to_string(), start + error.message());
    let _: Box<dyn std::error::Error + Send + Sync> = error.clone().into();
    (error.kind(), place.map(Location::line))
}

fn played(animation: Animation) -> Result<()> {
    let mut run = animation.start()?;
    while run.step()? {}
    Ok(())
}

pub fn runs(notes: &mut Notes) {
    let mut run: Run = game().start().unwrap();
    run.send(Input::Down(Key::J.into()));
    notes.see((run.step().unwrap(), run.frame(), run.time(), run.fps(), run.seed(), run.title(), run.is_finished()));
    let scene: &Scene = run.scene();
    notes.see((scene.width(), scene.height(), scene.background().to_string(), scene.shape_count()));
    let (hero, all): (ShapeRef, ShapeRef) = (run.get("hero").unwrap(), run.get("all").unwrap());
    let members = run.members(&all).unwrap();
    notes.see((run.get::<f64>("taps").unwrap(), run.property(&hero, prop::POS).unwrap(), members[0] == hero));
    notes.see((run.property(&hero, prop::PARENT).unwrap() == Some(all), HashSet::<ShapeRef>::from_iter(members).len()));
    notes.see([run.get::<f64>("none").err(), run.get::<bool>("taps").err(), run.property(&hero, prop::RADIUS).err()].map(|error| error.map(cause)));

    let mut renderer = Renderer::default().scale(2.0).threads(2);
    let first: Frame = renderer.draw(run.scene()).clone();
    notes.see((first.width(), first.height(), first.pixel(22, 40).to_string(), first.pixels()[0], &first.to_rgba()[..4]));
    let mut rewound = run.clone();
    run.step().unwrap();
    let changed: Region = renderer.draw(run.scene()).changed().unwrap();
    notes.see((changed.x() <= 14, changed.y() <= 32, changed.x() + changed.width() >= 32, changed.y() + changed.height() >= 48));
    notes.see((renderer.draw(run.scene()).changed().is_none(), *renderer.draw(rewound.scene()) == first));
    while rewound.step().unwrap() {}
    notes.see((rewound.frame(), rewound.is_finished(), run.frame()));
    first.save_png(notes.path("frame.png")).unwrap();
    notes.see(ImageSource::from_path("a.png") == ImageSource::from_bytes(vec![1]));
    notes.see(Font::from_path("a.ttf") == Font::from_bytes(&b"font"[..]));

    let mut recording = Recording::new(9, 10);
    recording.push(2, Input::MouseTo(Vec2::new(30.5, 10.0)));
    recording.push(3, Input::Down(Mouse::Left.into()));
    recording.push(3, Input::Up(Mouse::Left.into()));
    recording.push(5, Input::Down(Key::J.into()));
    recording.save(notes.path("saved.input")).unwrap();
    notes.see(std::fs::read_to_string(notes.path("saved.input")).unwrap());
    let loaded = Recording::load(notes.path("saved.input")).unwrap();
    notes.see((loaded.seed(), loaded.fps(), loaded.to_string() == recording.to_string(), Recording::default().seed()));
    for options in [RunOptions::new().input(loaded.clone()), RunOptions::default().input(loaded).seed(1).fps(30)] {
        let mut run = game().start_with(&options).unwrap();
        while run.step().unwrap() {}
        notes.see((run.frame(), run.get::<f64>("luck").unwrap(), run.property(&run.get("hero").unwrap(), prop::POS).unwrap()));
    }
    notes.see(["1.5s tap j", "3 push J"].map(|text| text.parse::<Recording>().is_ok()));
    notes.see(Recording::load(notes.path("missing")).err().map(cause));

    notes.see(played(animation! { let xs = [1]; wait 1s; xs[1] = 2; }).err().map(cause));
    notes.see(played(animation! { let a = circle {}; bind a.x = a.y; bind a.y = a.x; }).err().map(cause));
    notes.see(played(animation! { every 0 {} wait 1s; }).err().map(cause));
    notes.see(played(animation! { add image { source: "missing.png" }; }).err().map(cause));
    notes.see(played(animation! { canvas { size: (1e9, 1) } }).err().map(|error| error.kind()));

    // A window needs a display, so this is only compiled.
    let _: (fn(&Animation) -> Result<()>, ErrorKind) = (run_animation, ErrorKind::Window);
}

pub fn exports(notes: &mut Notes) {
    let game = game();
    let export = Export::new(&game).options(RunOptions::new().seed(4)).at(0.5).scale(2.0);
    for name in ["a.png", "a.svg", "a.gif", "a.apng", "a.jsonl", "frames/"] {
        let export = if name.ends_with(".png") || name.ends_with(".svg") { export.clone() } else { export.clone().duration(0.5) };
        let done: Exported = export.save(notes.path(name)).unwrap();
        notes.see((name, done.frames(), done.width(), done.height(), done.seed(), done.start()));
        notes.see((done.path() == notes.path(name), done.bytes() > 0, done.to_string().contains(" frame")));
    }
    let sheet = Export::new(&game).sheet(4).save(notes.path("sheet.png")).unwrap();
    notes.see((sheet.frames(), sheet.width(), sheet.height()));

    let mut last = None;
    let stopped = Export::new(&game).save_with_progress(notes.path("stopped.apng"), |progress| match progress {
        Progress::Running { frame, .. } if frame > 1000 => ControlFlow::Break(()),
        Progress::Writing { done, total, .. } if done >= 3 => { last = Some((done, total)); ControlFlow::Break(()) }
        _ => ControlFlow::Continue(()),
    });
    notes.see((stopped.err().map(cause), last, notes.path("stopped.apng").exists()));
    notes.see(export.save(notes.path("a.unknown")).err().map(cause));
}

pub fn tests(notes: &mut Notes) {
    let mut run = TestRun::with_options(&game(), &RunOptions::new().fps(50));
    notes.see((run.step(), run.run_to(0.1).frame(), run.run_for(0.05).frame(), run.run_to_frame(10).time()));
    run.tap(Key::J).press(Mouse::Left).move_mouse((20, 30)).release(Mouse::Left);
    run.send_all([Input::Down(Key::J.into()), Input::Up(Key::J.into())]);
    let hero: TestShape<'_> = run.shape("hero");
    notes.see((run.number("taps"), run.get::<f64>("luck"), hero.pos(), hero.velocity(), hero.on_canvas(), hero.property(prop::SIZE)));
    notes.see(run.shape("all").members().iter().map(TestShape::pos).collect::<Vec<_>>());
    notes.see((run.run_until(|run| run.shape("hero").pos().x > 30.0).frame(), run.draw().pixel(30, 30).to_string()));
    run.save_png(notes.path("test.png"));
    run.dump_frames(notes.path("dump"), 0.04);
    notes.see(["test.png", "dump/frame_00002.png", "dump/frame_00003.png"].map(|name| notes.path(name).exists()));
    notes.see((run.clone().run_to_end().frame(), run.is_finished(), TestRun::new(&game()).fps()));
}

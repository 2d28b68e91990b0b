use anim_core::prelude::*;
use anim_core::testing::TestRun;

use crate::{log, with_input};

/// Everything that has a clock: timers, handlers, tweens of each sort, a morph, and balls that fall,
/// bounce and come to rest.
fn busy(all: ShapeRef) -> Command {
    script! {
        let balls = group { parent: all };
        for i in 0..5 {
            add circle { parent: balls, pos: (60 + 110 * i, 100 + 70 * i), velocity: (170 - 90 * i, 35), radius: 25 };
        }
        let stone = circle { parent: all, pos: (50, 440), acceleration: (0, 900), velocity: (30, 0), restitution: 0.4 };
        let steered = rect { parent: all };
        let gauge = rect { parent: all };
        let (level, levels, color) = (0, [0, 0], RED);
        bind gauge.pos = (level, levels[0] + levels[1]);
        bind gauge.fill = color;
        let counter = text { parent: all };
        on ball in balls hits edge { bounce ball; }
        on a in balls hits b in balls { bounce a, b; }
        on stone hits edge { bounce stone; }
        every frame { counter.x += 1; }
        every 70ms { counter.y += 1; wait 45ms; counter.y += 10; }
        on level > 50 { counter.y += 100; }
        meanwhile move balls;
        meanwhile move stone;
        meanwhile move steered for 1700ms;
        meanwhile tween steered.velocity to (200, 100) over 1300ms;
        meanwhile tween level to 100 over 1100ms;
        meanwhile tween color to BLUE over 1900ms;
        meanwhile stagger 130ms for i in 0..2 { tween levels[i] to 80 over 900ms; }
        let (from, into) = (circle { parent: all, pos: (300, 50) }, rect { parent: all, pos: (400, 50) });
        morph from into into over 1550ms;
        wait 450ms;
    }
}

#[derive(Debug, PartialEq)]
struct Shown {
    places: Vec<Vec2>,
    pixels: u64,
}

fn frames(input: &str) -> Vec<Shown> {
    let story = animation! {
        let (all, is_paused, is_held) = (group {}, false, false);
        on pressed(Key::P) { is_paused = !is_paused; }
        on pressed(Key::H) { is_held = !is_held; }
        { play busy(all) paused while is_held; } paused while is_paused;
    };
    let (mut run, mut renderer, mut frames) = (with_input(&story, input), Renderer::new(), vec![]);
    loop {
        let members = run.shape("all").members();
        let places = members[0].members().iter().chain(&members).map(|shape| shape.pos()).collect();
        let pixels = renderer.draw(run.scene()).pixels().iter();
        let pixels =
            pixels.fold(0, |sum: u64, &pixel| sum.wrapping_mul(31).wrapping_add(pixel.into()));
        frames.push(Shown { places, pixels });
        if !run.step() {
            return frames;
        }
    }
}

#[test]
fn a_paused_run_is_the_plain_one_with_a_frame_repeated() {
    let plain = frames("");
    assert_eq!(plain.len(), 121);
    for (input, at, length) in [
        ("1 tap P\n8 tap P", 1, 7),
        ("23 tap P\n24 tap P", 23, 1),
        ("66 tap H\n77 tap H", 66, 11),
        ("40 tap P\n43 tap H\n46 tap P\n50 tap H", 40, 10),
        ("90 tap H\n93 tap P\n95 tap P\n99 tap H", 90, 9),
    ] {
        let paused = frames(input);
        assert_eq!(paused.len(), plain.len() + length, "{input}");
        for (frame, shown) in paused.iter().enumerate() {
            let own = if frame < at { frame } else { at.max(frame.saturating_sub(length)) };
            assert_eq!(*shown, plain[own], "frame {frame} of {input:?}");
        }
    }
}

#[test]
fn a_paused_handler_hears_nothing_and_the_rest_goes_on() {
    let story = animation! {
        let log = [];
        let dot = circle { velocity: (60, 0) };
        meanwhile move dot;
        on pressed(Key::J) { log.push(format!("{time}")); } paused while held(Key::P);
        on dot hits edge.right { log.push("hit"); } paused while true;
        wait 11s;
    };
    let mut run = with_input(&story, "30 tap J\n40 down P\n60 tap J\n70 up P\n90 tap J");
    assert_eq!(log(run.run_to_end()), ["0.5", "1.5"]);
    assert_eq!(run.shape("dot").pos().x, 660.0);
}

#[test]
fn a_command_that_starts_paused_has_not_begun() {
    let story = animation! {
        let log = [];
        wait 10ms;
        { log.push(format!("{time}")); wait 1s; } paused while time < 0.5;
        log.push(format!("{time}"));
    };
    assert_eq!(log(TestRun::new(&story).run_to_end()), ["0.5", "1.5"]);
}

#[test]
fn what_is_paused_can_be_changed_removed_and_cut_off_from_outside() {
    let story = animation! {
        let (taken, gone, shoved) = (circle {}, circle {}, circle { velocity: (10, 0) });
        let log = [];
        let cut = circle { velocity: (10, 0) };
        let is_paused = false;
        meanwhile {
            wait 1s;
            is_paused = true;
            wait 500ms;
            taken.x = -1;
            remove gone;
            shoved.x = 100;
            wait 500ms;
            is_paused = false;
        }
        meanwhile move cut paused while is_paused for 1500ms;
        together {
            tween taken.x to 100 over 2s;
            { tween gone.x to 100 over 2s; log.push(format!("{time}")); }
            move shoved for 2s;
        } paused while is_paused;
    };
    let mut run = TestRun::new(&story);
    assert_eq!((log(run.run_to_end()), run.time()), (vec!["2".to_owned()], 3.0));
    assert_eq!(["taken", "shoved", "cut"].map(|name| run.shape(name).pos().x), [-1.0, 110.0, 10.0]);
}

#[test]
fn names_results_and_escapes_pass_through() {
    fn slowly() -> Script<f64> {
        script! {
            on pressed(Key::Q) { return -1; }
            repeat { { wait 1s; break; } paused while held(Key::P); }
            return time;
        }
    }
    let story = animation! {
        let result = play slowly() paused while held(Key::H);
        let (walls, ball) = (group {}, circle { velocity: (100, 0) });
        add rect { parent: walls, x: 70, value: 9 };
        move ball until ball hits wall in walls paused while false;
        let value = wall.value;
    };
    let result = |input| with_input(&story, input).run_to_end().number("result");
    assert_eq!(result("6 down P\n36 up P\n50 down H\n65 up H"), 1.75);
    assert_eq!(result("6 down P\n9 tap Q"), -1.0);
    assert_eq!(with_input(&story, "").run_to_end().number("value"), 9.0);
}

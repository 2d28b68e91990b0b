use anim_core::prelude::*;
use anim_core::testing::TestRun;
use anim_core::{Export, Lerp, Paint, prop};

use crate::kit::{difference, frame_at};

#[track_caller]
fn assert_alike(story: &Animation, spelled_out: &Animation, times: &[f64]) {
    for &at in times {
        let expected = frame_at(spelled_out, at);
        assert!(expected.pixels().iter().any(|&pixel| pixel != expected.pixels()[0]));
        assert_eq!(difference(&frame_at(story, at), &expected), 0, "at {at} s");
    }
}

/// One of each kind, two groups deep. Either the outer group has the paints, or each shape has.
fn every_kind(fill: Paint, stroke: Paint, on_the_group: bool) -> Animation {
    animation! {
        canvas { size: (200, 60) }
        let outer = if on_the_group { group { fill, stroke } } else { group {} };
        let inner = group { parent: outer, y: 30 };
        add circle { parent: inner, x: 15, opacity: 0.5 };
        add ellipse { parent: inner, x: 40, size: (20, 10), draw: 0.8 };
        add rect { parent: inner, x: 65 };
        add text { parent: inner, x: 90, text: "A" };
        add line { parent: inner, x: 105, to: (15, 20), arrow: true };
        add polygon { parent: inner, x: 135, points: star(5, 12, 5) };
        add path { parent: inner, x: 150, svg: "M0 0 Q10 -30 20 20", arrow: true };
        add grid { parent: inner, x: 185, cells: Cells::from_art("#."), cell_size: 8 };
        if !on_the_group {
            for member in inner {
                member.fill = fill;
                member.stroke = stroke;
            }
        }
    }
}

#[test]
fn members_look_as_if_they_named_the_paints_of_their_group() {
    let fade = Gradient::radial(Vec2::ZERO, 12.0, vec![GOLD, RED]);
    for (fill, stroke) in
        [(RED.into(), TRANSPARENT), (TRANSPARENT.into(), BLUE), (Paint::from(fade), BLUE)]
    {
        let [story, spelled_out] =
            [true, false].map(|on_the_group| every_kind(fill.clone(), stroke.into(), on_the_group));
        assert_alike(&story, &spelled_out, &[0.0]);
        let folder = tempfile::tempdir().unwrap();
        let svg = |story| {
            let saved = Export::new(story).save(folder.path().join("still.svg")).unwrap();
            std::fs::read_to_string(saved.path()).unwrap()
        };
        assert_eq!(svg(&story), svg(&spelled_out));
    }
}

#[test]
fn naming_either_paint_or_a_nearer_group_wins() {
    let story = animation! {
        canvas { size: (100, 30) }
        let outer = group { y: 15, fill: RED, stroke: GREEN };
        add circle { parent: outer, x: 15, fill: BLUE };
        add circle { parent: outer, x: 45, stroke: BLUE };
        add circle { parent: group { parent: outer, fill: GOLD }, x: 75 };
    };
    let spelled_out = animation! {
        canvas { size: (100, 30) }
        add circle { pos: (15, 15), fill: BLUE };
        add circle { pos: (45, 15), stroke: BLUE };
        add circle { pos: (75, 15), fill: GOLD };
    };
    assert_alike(&story, &spelled_out, &[0.0]);
}

#[test]
fn a_member_follows_its_parent_until_it_is_given_that_paint() {
    let run = TestRun::new(&animation! {
        let (reds, blues) = (group { fill: RED }, group { fill: BLUE });
        let dot = circle { parent: reds };
        let seen = [dot.fill];
        dot.parent = blues;
        seen.push(dot.fill);
        let bare = group {};
        dot.parent = bare;
        seen.push(dot.fill);
        bare.parent = reds;
        seen.push(dot.fill);
        dot.stroke = WHITE;
        reds.fill = GREEN;
        seen.push(dot.fill);
        dot.fill = GOLD;
        reds.fill = GRAY;
        seen.push(dot.fill);
    });
    assert_eq!(run.get::<Vec<Paint>>("seen"), [RED, BLUE, BLACK, RED, GREEN, GOLD]);
}

#[test]
fn tweens_and_binds_on_a_group_reach_its_members_at_once() {
    let story = animation! {
        canvas { size: (30, 30) }
        let source = circle { fill: RED, visible: false };
        let outer = group {};
        let dot = circle { parent: group { parent: outer }, pos: (15, 15) };
        bind outer.fill = source.fill;
        meanwhile tween source.fill to BLUE over 1s ease Ease::Linear;
        wait 255ms;
        let between_frames = dot.fill;
        wait 1s;
    };
    let mut run = TestRun::new(&story);
    let middle = Lerp::lerp(&RED, &BLUE, 0.5);
    assert_eq!(run.run_to(0.5).shape("dot").property(prop::FILL), middle);
    assert_eq!(run.get::<Paint>("between_frames"), Lerp::lerp(&RED, &BLUE, 0.255));
    assert_eq!(run.draw().to_rgba()[4 * (15 * 30 + 15)..][..3], [middle.r, middle.g, middle.b]);
}

#[test]
fn a_tween_starts_from_the_paint_that_shows() {
    let mut run = TestRun::new(&animation! {
        let (bare, reds) = (group {}, group { fill: RED });
        let (plain, red) = (circle { parent: bare }, circle { parent: reds });
        together {
            tween bare.fill to BLUE over 1s ease Ease::Linear;
            tween red.fill to BLUE over 1s ease Ease::Linear;
        }
    });
    run.run_to(0.5);
    assert_eq!(run.shape("plain").property(prop::FILL), Lerp::lerp(&BLACK, &BLUE, 0.5));
    assert_eq!(run.shape("red").property(prop::FILL), Lerp::lerp(&RED, &BLUE, 0.5));
}

#[test]
fn a_trace_has_the_paint_that_shows() {
    let trace = |story: Animation| {
        let folder = tempfile::tempdir().unwrap();
        let saved = Export::new(&story).save(folder.path().join("run.jsonl")).unwrap();
        std::fs::read_to_string(saved.path()).unwrap()
    };
    let inherited = trace(animation! { let dot = circle { parent: group { fill: RED } }; });
    assert_eq!(inherited, trace(animation! { let dot = circle { fill: RED }; }));
    assert!(inherited.contains("#ff0000"), "{inherited}");
}

#[test]
fn an_open_path_has_an_inside_once_it_inherits_a_fill() {
    let run = TestRun::new(&animation! {
        let all = group {};
        let hook = path { parent: all, points: [(0, 0), (90, 0), (90, 90)] };
        let inside = [hook.contains((60, 30))];
        all.fill = RED;
        inside.push(hook.contains((60, 30)));
    });
    assert_eq!(run.get::<Vec<bool>>("inside"), [false, true]);
}

#[test]
fn a_morph_takes_each_end_in_the_paint_of_its_own_group() {
    // The second cross-fades, and has no paint but the default.
    for is_group in [false, true] {
        let story = animation! {
            canvas { size: (90, 30) }
            let a = circle { parent: group { fill: RED }, pos: (15, 15) };
            let others = if is_group { group {} } else { group { fill: BLUE } };
            let b = rect { parent: others, pos: (75, 15) };
            morph a into if is_group { others } else { b } over 1s;
        };
        let spelled_out = animation! {
            canvas { size: (90, 30) }
            let a = circle { fill: RED, pos: (15, 15) };
            let others = group {};
            let b = rect { parent: others, fill: if is_group { BLACK } else { BLUE }, pos: (75, 15) };
            morph a into if is_group { others } else { b } over 1s;
        };
        assert_alike(&story, &spelled_out, &[0.0, 0.3, 0.5, 0.9, 1.0]);
    }
}

#[test]
fn a_morph_inside_a_group_follows_its_paint() {
    let morphing = |first: Color, second: Color| {
        animation! {
            canvas { size: (90, 60) }
            let all = group { fill: first };
            let (a, b) = (circle { parent: all, pos: (15, 15) }, rect { parent: all, pos: (75, 15) });
            let (c, d) = (group { parent: all }, rect { parent: all, pos: (75, 45) });
            add circle { parent: c, pos: (15, 45) };
            together {
                morph a into b over 1s;
                morph c into d over 1s;
                { wait 100ms; all.fill = second; }
            }
        }
    };
    assert_alike(&morphing(RED, BLUE), &morphing(BLUE, BLUE), &[0.3, 0.5, 1.0]);
    assert!(
        frame_at(&morphing(RED, BLUE), 0.5).to_rgba().chunks(4).any(|at| at[..3] == [0, 0, 255])
    );
}

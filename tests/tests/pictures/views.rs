use anim_core::prelude::*;
use anim_core::testing::TestRun;

use crate::kit::{assert_draws, frame_at};

#[test]
fn a_view_shows_the_world_around_its_target_and_no_view() {
    assert_draws(
        &animation! {
            canvas { size: (200, 140), background: IVORY }
            add circle { pos: (30, 30), radius: 10, fill: RED };
            add rect { pos: (45, 35), size: (10, 30), fill: BLUE };
            add rect { pos: (20, 20), size: (6, 6), fixed: true };
            add view { pos: (140, 40), size: (90, 60), target: (35, 30), zoom: 3, corner: 12, stroke: BLACK };
            let map = view { pos: (60, 100), size: (100, 70), zoom: 0.5, fill: SILVER, rotation: 10deg };
            add circle { parent: map, radius: 3, fill: GREEN };
        },
        r##"<rect width="200" height="140" fill="ivory"/>
        <g id="world"><circle cx="30" cy="30" r="10" fill="red"/><rect x="40" y="20" width="10" height="30" fill="blue"/></g>
        <rect x="17" y="17" width="6" height="6"/>
        <clipPath id="lens"><rect x="95" y="10" width="90" height="60" rx="12"/></clipPath>
        <g clip-path="url(#lens)"><use href="#world" transform="translate(140 40) scale(3) translate(-35 -30)"/></g>
        <rect x="95" y="10" width="90" height="60" rx="12" fill="none" stroke="black" stroke-width="2"/>
        <g transform="translate(60 100) rotate(10)"><rect x="-50" y="-35" width="100" height="70" fill="silver"/>
        <use href="#world" transform="scale(0.5) translate(-100 -70)"/><circle r="3" fill="green"/></g>"##,
    );
}

#[test]
fn a_split_screen_follows_two_players_far_from_the_camera() {
    let story = animation! {
        let red = rect { pos: (5000, 0), fill: RED, velocity: (300, 0) };
        let blue = rect { pos: (-900, 7000), fill: BLUE, velocity: (0, 70) };
        add rect { pos: canvas.center, size: (640, 480) };
        let left = view { size: (320, 480), anchor: Anchor::TopLeft, fixed: true };
        let right = view { size: (320, 480), anchor: Anchor::TopLeft, x: 320, fixed: true };
        bind left.target = red.pos;
        bind right.target = blue.pos;
        meanwhile tween right.zoom to 4 over 1s;
        move [red, blue] for 1s;
    };
    let frame = TestRun::new(&story).run_to_end().draw();
    assert_eq!([149, 150, 439, 440].map(|x| frame.pixel(x, 240)), [WHITE, RED, WHITE, BLUE]);
}

#[test]
fn effects_are_magnified_with_the_rest() {
    let story = |in_a_view: bool| {
        animation! {
            canvas { size: (120, 80) }
            let window = circle { pos: (60, 40), radius: 16, visible: false };
            add rect { pos: (56, 40), clip: window, shadow: RED, shadow_offset: (6, 3), shadow_blur: 2 };
            if in_a_view { add view { pos: (60, 40), size: (120, 80), zoom: 2 }; } else { camera.zoom = 2; }
        }
    };
    assert!(
        crate::kit::difference(&frame_at(&story(true), 0.0), &frame_at(&story(false), 0.0)) <= 1
    );
}

use anim_core::Input;
use anim_core::prelude::*;
use anim_core::testing::TestRun;

use crate::{log, with_input};

fn click(run: &mut TestRun, x: f64, y: f64) {
    run.move_mouse((x, y)).tap(Mouse::Left).step();
}

#[test]
fn a_click_reaches_the_topmost_visible_shape_and_what_that_is_in() {
    let story = animation! {
        let log = [];
        let cards = group {};
        for i in 0..3 {
            let card = group { parent: cards, pos: (100 + 30 * i, 100), value: i };
            add rect { parent: card, size: (60, 60) };
        }
        add rect { pos: (100, 100), size: (500, 500), visible: false };
        let cover = circle { pos: (160, 100), radius: 5 };
        on mouse clicks card in cards { log.push(format!("card {}", card.value)); remove card; }
        on mouse clicks cards { log.push("cards"); }
        on mouse clicks cover { log.push("cover"); }
        wait forever;
    };
    let mut run = TestRun::new(&story);
    for (x, y) in [(160.0, 100.0), (120.0, 100.0), (400.0, 100.0), (120.0, 100.0)] {
        click(&mut run, x, y);
    }
    run.tap(Mouse::Right).step();
    assert_eq!(log(&run), ["cover", "card 1", "cards", "card 0", "cards"]);
}

#[test]
fn a_click_is_right_under_a_camera_and_on_a_fixed_shape() {
    let story = animation! {
        let log = [];
        let dot = circle { pos: (1050, 1000), radius: 4 };
        let button = rect { pos: (30, 30), fixed: true };
        (camera.pos, camera.zoom, camera.rotation) = ((1000, 1000), 2, 90deg);
        on mouse clicks dot { log.push(format!("dot {:.0}", mouse.pos.x)); }
        on mouse clicks button { log.push(format!("button {}", mouse.screen_pos.x)); }
        wait forever;
    };
    let mut run = TestRun::new(&story);
    // The dot is 50 to the right of the camera, which shows that as 100 above the middle.
    for (x, y) in [(420.0, 240.0), (320.0, 140.0), (35.0, 30.0)] {
        click(&mut run, x, y);
    }
    assert_eq!(log(&run), ["dot 1050", "button 35"]);
}

#[test]
fn a_click_joins_with_guards_and_other_events_and_takes_a_list_as_it_is_then() {
    let story = animation! {
        let hand = [rect { x: 10, y: 10, value: 1 }];
        every 1s { hand.push(rect { x: 50, y: 10, value: 2 }); } for 1.5s;
        wait until mouse clicks card in hand && card.value > 1 || pressed(Key::Q);
        let chosen = card.value;
    };
    let input = "70 mouse 10 10\n70 tap MouseLeft\n80 mouse 50 10\n80 tap MouseLeft";
    let mut run = with_input(&story, input);
    assert_eq!((run.run_to_end().frame(), run.number("chosen")), (80, 2.0));
}

#[test]
fn each_typed_character_arrives_in_order() {
    let story = animation! {
        let (word, count) = ("", 0);
        on keyboard types letter && !letter.is_numeric() { word.push(letter); }
        on keyboard types _ { count += 1; }
        wait until keyboard types last && last == '!';
    };
    let mut run = TestRun::new(&story);
    run.send_all("Éé1ж!x".chars().map(Input::Type)).run_to_end();
    assert_eq!((run.get::<String>("word").as_str(), run.number("count")), ("Ééж!", 5.0));
}

#[test]
fn the_wheel_is_this_frames_turn() {
    let story = animation! {
        let turns = [];
        every frame { turns.push(mouse.wheel); }
        wait forever;
    };
    let mut run = TestRun::new(&story);
    run.send_all([Input::Wheel(1.0), Input::Wheel(-3.0)]).run_to_frame(2);
    run.send_all([Input::Wheel(0.5)]).run_to_frame(4);
    assert_eq!(run.get::<Vec<f64>>("turns"), [-2.0, 0.0, 0.5, 0.0]);
}

#[test]
fn the_camera_can_follow_the_pointers_place_on_the_screen() {
    let story = animation! {
        let eye = camera;
        bind camera.x = mouse.screen_pos.x * 2 + mouse.wheel;
        wait forever;
    };
    let mut run = TestRun::new(&story);
    run.move_mouse((50, 0)).step();
    assert_eq!(run.shape("eye").pos().x, 100.0);
}

#[test]
fn an_axis_is_the_second_key_less_the_first() {
    let story = animation! {
        let values = [];
        every frame { values.push(axis(Key::Left, Mouse::Right)); }
        wait forever;
    };
    let mut run = with_input(&story, "2 down Left\n3 down MouseRight\n4 up Left");
    assert_eq!(run.run_to_frame(4).get::<Vec<f64>>("values"), [0.0, -1.0, 0.0, 1.0]);
}

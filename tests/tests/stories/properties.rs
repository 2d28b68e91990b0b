use std::collections::BTreeMap;

use anim_core::prelude::*;
use anim_core::prop;
use anim_core::testing::TestRun;
use tests::{failure, finished};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Suit {
    #[default]
    Hearts,
    Spades,
}

impl Suit {
    fn is_red(self) -> bool {
        self == Self::Hearts
    }
}

/// It is not `Debug`.
#[derive(Clone, Default)]
struct Stats {
    kills: u32,
}

properties! {
    /// What is left.
    hp: f64 = 3.0,
    armed: bool = false,
    home: Vec2 = (1, 2),
    glow: Color = RED,
    lives: u8 = 3,
    reload: f64 = 250ms,
    best: f64 = f64::INFINITY,
    title: String = "none",
    suit: Suit = Default::default(),
    hand: Vec<u8> = [1, 2],
    stats: Stats = Stats { kills: 1 },
    notes: BTreeMap<u8, u8> = BTreeMap::<u8, u8>::new(),
    target: Option<ShapeRef> = None,
    r#type: char = 'a',
}

#[test]
fn every_shape_has_them_with_their_first_values() {
    let run = finished(&animation! {
        let (plain, tough) = (group {}, circle { hp: 10, armed: true, lives: 9, title: "boss", suit: Suit::Spades });
        let numbers = [plain.hp, tough.hp, plain.lives, tough.lives, plain.reload, plain.best, plain.home.y, plain.hand[1], plain.stats.kills, plain.notes.len()];
        let words = format!("{} {} {} {:?} {:?} {}", plain.armed, tough.armed, tough.title, plain.suit, tough.suit, plain.r#type);
    });
    let numbers = [3.0, 10.0, 3.0, 9.0, 0.25, f64::INFINITY, 2.0, 2.0, 1.0, 0.0];
    assert_eq!(run.get::<Vec<f64>>("numbers"), numbers);
    assert_eq!(run.get::<String>("words"), "false true boss Hearts Spades a");
    assert_eq!(run.shape("tough").get::<Suit>("suit"), Suit::Spades);
}

#[test]
fn they_are_assigned_whole_and_in_parts() {
    let run = finished(&animation! {
        let all = [rect {}, rect {}];
        let unit = all[0];
        unit.hp -= 1;
        unit.lives += 1;
        unit.home.x = 7;
        unit.hand.push(5);
        unit.title.push('!');
        unit.stats.kills += 2;
        unit.target = all[1];
        unit.target.unwrap().hp = 8;
        let other = all[1];
    });
    let unit = run.shape("unit");
    assert_eq!(
        (unit.get("hp"), unit.get("lives"), unit.get("home")),
        (2.0, 4_u8, Vec2::new(7.0, 2.0))
    );
    assert_eq!((unit.get("hand"), unit.get("title")), (vec![1_u8, 2, 5], "none!".to_owned()));
    assert_eq!((unit.get::<Stats>("stats").kills, run.shape("other").get("hp")), (3, 8.0));
}

#[test]
fn they_are_tweened_bound_and_rewound() {
    let story = animation! {
        let unit = rect {};
        bind unit.width = 10 * unit.hp;
        bind unit.armed = unit.hp < 2;
        bind unit.lives = floor(unit.hp);
        bind unit.suit = if unit.armed { Suit::Spades } else { Suit::Hearts };
        bind unit.home.y = 2 * unit.home.x;
        bind unit.fill = unit.glow;
        meanwhile tween unit.home.x to 9 over 2s ease Ease::Linear;
        tween unit { hp: 0, glow: BLUE } over 2s ease Ease::Linear;
    };
    let mut run = TestRun::new(&story);
    let half_way = run.run_to(1.0).clone();
    let unit = run.run_to_end().shape("unit");
    assert_eq!((unit.get("glow"), unit.property(prop::FILL)), (BLUE, BLUE.into()));
    let unit = half_way.shape("unit");
    assert_eq!(
        (unit.property(prop::WIDTH), unit.get("armed"), unit.get("lives")),
        (15.0, true, 1_u8)
    );
    assert_eq!((unit.get("home"), unit.get("suit")), (Vec2::new(5.0, 10.0), Suit::Spades));
}

#[test]
fn scripts_and_closures_see_them() {
    fn hurt(units: ShapeRef) -> Script<usize> {
        script! {
            for unit in units { unit.hp -= 1; }
            let all: Vec<ShapeRef> = [];
            for unit in units { all.push(unit); }
            return all.iter().filter(|unit| unit.hp > 0 && unit.title.starts_with("no")).count();
        }
    }
    let run = finished(&animation! {
        let units = group {};
        let all = [circle { parent: units, hp: 1, suit: Suit::Spades }, circle { parent: units }];
        let alive = play hurt(units);
        let red = all.iter().filter(|unit| unit.suit.is_red()).count();
        play script! { all[0].hp = 5; };
        let healed = all[0].hp;
    });
    assert_eq!(["alive", "red", "healed"].map(|name| run.number(name)), [1.0, 1.0, 5.0]);
}

#[test]
fn fields_of_the_same_names_keep_their_meaning() {
    #[derive(Clone)]
    struct Unit {
        hp: String,
        collides: Vec<u8>,
    }
    let unit = || Unit { hp: "a".into(), collides: Vec::new() };
    let run = finished(&animation! {
        let units = [unit()];
        units[0].hp.push('b');
        units.iter_mut().for_each(|unit| unit.hp.push('c'));
        units.iter_mut().for_each(|unit| unit.collides.push(1));
        let count = units[0].hp.len() + units[0].collides.len() + unit().hp.into_bytes().len();
    });
    assert_eq!(run.number("count"), 5.0);
}

#[test]
fn a_value_that_does_not_fit_and_the_camera_are_errors_with_a_line() {
    let error = failure(&animation! { add circle { lives: 300 }; });
    assert!(error.message().contains("300 is out of its range"), "{error}");
    assert_eq!(error.location().unwrap().line(), line!() - 2);
    let error = failure(&animation! { camera.hp = 1; });
    assert_eq!(error.message(), "the camera has no `hp`, which `properties!` gives to shapes");
}

mod in_place_of_built_in_ones {
    use super::*;

    properties! { value: String = "", radius: bool = false, top: f64 = 1.0, points: Vec<u8> = [], mass: Suit = Suit::Hearts }

    #[test]
    fn the_users_win_whatever_their_types() {
        let run = finished(&animation! {
            let card = rect { value: "ace", radius: true, top: 4, points: [1, 2], hp: 1 };
            let label = text {};
            card.top += 1;
            card.mass = Suit::Spades;
            if card.radius { label.text = card.value; }
            let sum = card.top + card.points[1] + card.hp;
        });
        assert_eq!(run.shape("label").property(prop::TEXT), "ace");
        assert_eq!((run.number("sum"), run.shape("card").get("mass")), (8.0, Suit::Spades));
        assert_eq!(run.shape("card").property(prop::MASS), 1.0);
    }
}

#[test]
fn they_can_be_declared_in_a_function() {
    properties! { fuel: f64 = 1.5 }
    let run = finished(&animation! { let fuel = (circle {}).fuel * 2; });
    assert_eq!(run.number("fuel"), 3.0);
}

#[test]
fn a_trace_shows_all_that_were_declared_together() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.jsonl");
    let story = animation! { let unit = circle { hp: 2 }; unit.target = unit; };
    anim_core::Export::new(&story).save(&path).unwrap();
    let line: serde_json::Value = std::fs::read_to_string(path).unwrap().trim().parse().unwrap();
    let unit = &line["names"]["unit"];
    let shown =
        ["hp", "armed", "home", "glow", "suit", "hand", "target", "stats"].map(|name| &unit[name]);
    let expected = r##"[2,false,[1.0,2.0],"#ff0000ff","Hearts",[1,2],"Some(shape #1)",null]"##;
    assert_eq!(serde_json::to_string(&shown).unwrap(), expected);
}

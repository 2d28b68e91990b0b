use anim_core::prelude::*;
use anim_core::prop;
use anim_core::testing::TestRun;
use tests::failure;

fn shapes_at(run: &mut TestRun, seconds: f64) -> usize {
    run.run_to(seconds).scene().shape_count()
}

fn two_dots() -> Command {
    script! { add circle {}; meanwhile { add circle {}; } wait 0; }
}

fn fade_out() -> Command {
    script! { tween scene.opacity to 0 over 1s ease Ease::Linear; }
}

#[test]
fn a_scene_takes_with_it_all_that_was_added_in_it_and_no_more() {
    let story = animation! {
        let hud = group {};
        let spare = rect {};
        remove spare;
        every 1500ms { add rect { parent: hud }; } for 2s;
        scene "One" {
            play two_dots();
            let inner = group { parent: hud };
            add text { parent: inner };
            add text { parent: hud };
            let loose = circle {};
            loose.parent = None;
            add spare;
            wait 2s;
        }
        wait 1s;
    };
    let mut run = TestRun::new(&story);
    assert_eq!([1.0, 1.75, 2.0].map(|time| shapes_at(&mut run, time)), [6, 7, 1]);
    assert_eq!(run.shape("hud").members().len(), 1);
}

#[test]
fn however_a_scene_is_cut_off_its_shapes_go() {
    fn screen() -> Script<f64> {
        script! { scene "Screen" { add circle {}; every 1s { return 0; } wait forever; } }
    }
    let stories = [
        animation! { scene "A" { add circle {}; wait 9s; } for 1s; wait 9s; },
        animation! { race { scene "A" { scene "B" { add circle {}; wait 9s; } } wait 1s; } wait 9s; },
        animation! { repeat { scene "A" { add circle {}; wait 1s; break; } } wait 9s; },
        animation! { { meanwhile scene "A" { add circle {}; wait 9s; } wait 1s; } wait 9s; },
        animation! { play screen(); wait 9s; },
    ];
    for story in stories {
        let mut run = TestRun::new(&story);
        assert_eq!([0.9, 1.0].map(|time| shapes_at(&mut run, time)), [1, 0], "{story:?}");
    }
}

#[test]
fn scene_is_the_innermost_group_also_in_a_script() {
    let story = animation! {
        canvas { size: (20, 10), background: WHITE }
        let counts = [];
        scene "Outer" {
            add rect { size: (10, 10), pos: (5, 5), fill: BLACK };
            scene format!("Inner {}", 1) {
                add rect { size: (10, 10), pos: (15, 5), fill: BLACK };
                counts.push(scene.len());
                play fade_out();
            }
            counts.push(scene.len());
        }
    };
    let mut run = TestRun::new(&story);
    let mut renderer = Renderer::new();
    let pixels = renderer.draw(run.run_to(0.8).scene()).pixels();
    // Black at a fifth over white is 204.
    assert_eq!([pixels[5], pixels[15]], [0, 0xcc_cc_cc]);
    assert_eq!(run.run_to_end().get::<Vec<f64>>("counts"), [1.0, 1.0]);
}

#[test]
fn scenes_side_by_side_each_keep_their_own() {
    let story = animation! {
        together for n in 1..=3 { scene "Many" { repeat n { add circle {}; wait 0.1 / n; } wait n - 0.1; } }
    };
    let mut run = TestRun::new(&story);
    assert_eq!([0.5, 1.5, 2.5].map(|time| shapes_at(&mut run, time)), [6, 5, 3]);
}

#[test]
fn the_camera_is_put_back_with_its_binds() {
    let story = animation! {
        let seen = [];
        let eye = camera;
        { let speed = 10; bind camera.x = speed * time; }
        camera.zoom = 2;
        scene "Close" {
            let hero = circle { pos: (1000, 1000) };
            bind camera.pos = hero.pos;
            bind camera.rotation = time;
            meanwhile tween camera.zoom to 8 over 5s;
            scene "Closer" {
                camera.velocity = (5, 5);
                move camera for 1s;
            }
            hero.y = 500;
            seen.push(camera.pos);
            wait 1s;
        }
        wait 1s;
    };
    let mut run = TestRun::new(&story);
    let camera = run.run_to_end().shape("eye");
    assert_eq!((camera.pos(), camera.velocity()), (Vec2::new(30.0, 240.0), Vec2::ZERO));
    assert_eq!([prop::ZOOM, prop::ROTATION].map(|name| camera.property(name)), [2.0, 0.0]);
    assert_eq!(run.get::<Vec<Vec2>>("seen"), [Vec2::new(1000.0, 500.0)]);
}

#[test]
fn what_drives_the_camera_from_outside_goes_on() {
    let story = animation! {
        let eye = camera;
        meanwhile tween camera.zoom to 5 over 4s ease Ease::Linear;
        scene "Short" { camera.x = 0; wait 1s; }
        wait 1s;
    };
    let mut run = TestRun::new(&story);
    let camera = run.run_to_end().shape("eye");
    assert_eq!((camera.property(prop::ZOOM), camera.pos().x), (3.0, 320.0));
}

#[test]
fn a_shape_of_an_ended_scene_can_be_added_again() {
    let story = animation! {
        let kept = [];
        scene "First" { kept.push(circle {}); kept.push(rect {}); remove kept[1]; }
        scene "Second" { for shape in kept { add shape; } play fade_out(); }
        wait 1s;
        add kept[0];
        wait 1s;
    };
    let mut run = TestRun::new(&story);
    assert_eq!([0.5, 1.5, 2.5].map(|time| shapes_at(&mut run, time)), [2, 0, 1]);
}

#[test]
fn a_long_scene_frees_what_it_removes() {
    let story = animation! {
        let outside = group {};
        scene "Rain" {
            add circle { parent: outside };
            repeat 3000 { let drop = circle { parent: outside }; wait 1ms; remove drop; }
        }
        wait 1s;
    };
    let mut run = TestRun::new(&story);
    assert_eq!([2.9, 3.1].map(|time| shapes_at(&mut run, time)), [2, 0]);
}

#[test]
fn a_cue_takes_no_time() {
    let story = animation! { wait 1s; cue; match 1 { 1 => cue, _ => {} } wait 1s; };
    assert_eq!(TestRun::new(&story).run_to_end().time(), 2.0);
}

#[test]
fn outside_a_scene_the_name_is_an_error_or_the_users_own() {
    let error = failure(&animation! { play fade_out(); });
    assert!(error.message().starts_with("`scene` only has a value inside"), "{error}");

    fn first(bytes: &[u8]) -> u8 {
        bytes[0]
    }
    let scene = vec![7_u8];
    let story = animation! {
        let byte = 0;
        scene "Own" { byte = first(&scene) + [0].iter().map(|_| scene.first()).count(); }
    };
    assert_eq!(TestRun::new(&story).number("byte"), 8.0);
}

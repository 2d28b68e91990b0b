use anim_core::prelude::*;
use anim_core::prop;
use anim_core::testing::TestRun;
use tests::{assert_at, assert_close, failure, finished, finished_at_each_fps};

#[test]
fn a_tween_follows_its_easing_and_reaches_its_goal_exactly() {
    let story = animation! {
        let dot = circle {};
        let (level, spot, heights) = (0.1, (0, 0), [0, 0]);
        together {
            tween dot { pos: (0.3, 100), radius: 30 } over 1s;
            tween level to 0.7 over 1s ease Ease::Linear;
            tween spot to (8, 4) over 1s ease Ease::InQuad;
            tween heights[1] to 10 over 1s ease Ease::Linear;
        }
    };
    let mut run = TestRun::new(&story);
    run.run_to(0.25);
    assert_close(run.shape("dot").pos().y, 100.0 * 4.0 * 0.25f64.powi(3));
    assert_close(run.number("level"), 0.25);
    assert_at(run.get("spot"), (0.5, 0.25));
    assert_eq!(run.get::<Vec<f64>>("heights"), [0.0, 2.5]);
    for run in finished_at_each_fps(&story) {
        assert_eq!(
            (run.shape("dot").pos(), run.shape("dot").property(prop::RADIUS), run.number("level")),
            (Vec2::new(0.3, 100.0), 30.0, 0.7)
        );
    }
}

#[test]
fn easings_have_their_textbook_values() {
    use Ease::*;
    let at_a_quarter = [
        (Linear, 0.25),
        (InSine, 1.0 - (PI / 8.0).cos()),
        (OutSine, (PI / 8.0).sin()),
        (InOutSine, (1.0 - (PI / 4.0).cos()) / 2.0),
        (OutQuad, 1.0 - 0.75f64.powi(2)),
        (InCubic, 0.25f64.powi(3)),
        (InOutQuart, 8.0 * 0.25f64.powi(4)),
        (OutQuint, 1.0 - 0.75f64.powi(5)),
        (InExpo, 2f64.powf(-7.5)),
        (OutCirc, (1.0 - 0.75f64.powi(2)).sqrt()),
        (InBack, 2.70158 * 0.25f64.powi(3) - 1.70158 * 0.25f64.powi(2)),
        (OutElastic, 2f64.powf(-2.5) * (1.75 * TAU / 3.0).sin() + 1.0),
        (OutBounce, 7.5625 * 0.25 * 0.25),
        (InBounce, 1.0 - (7.5625 * (0.75 - 2.25 / 2.75f64).powi(2) + 0.9375)),
        (Ease::steps(3), 0.0),
        (Ease::steps(4), 0.25),
        (
            Ease::bezier(1.0 / 3.0, 0.0, 2.0 / 3.0, 1.0),
            3.0 * 0.25f64.powi(2) - 2.0 * 0.25f64.powi(3),
        ),
    ];
    for (ease, expected) in at_a_quarter {
        assert_close(ease.apply(0.25), expected);
        assert_eq!([ease.apply(0.0), ease.apply(1.0)], [0.0, 1.0], "{ease:?}");
    }
    let peak = |ease: Ease| {
        (0..=1000).map(|step| ease.apply(f64::from(step) / 1000.0)).fold(0.0, f64::max)
    };
    assert_eq!(peak(Ease::spring(0.0)), 1.0);
    let overshoot_at_half_damping = (-PI * 0.5 / 0.75f64.sqrt()).exp();
    assert!((peak(Ease::spring(0.5)) - 1.0 - overshoot_at_half_damping).abs() < 1e-3);
}

#[test]
fn a_tween_reads_its_goal_at_the_start_and_takes_no_time_if_it_has_none() {
    let run = finished(&animation! {
        let (dot, goal) = (circle {}, 10);
        meanwhile { wait 100ms; goal = 99; }
        tween dot.x to goal over 1s;
        tween dot.y to 7 over 0s;
        let read_at_once = dot.y;
        tween dot.scale to 2 over -1s;
    });
    assert_eq!(
        (
            run.shape("dot").pos().x,
            run.number("read_at_once"),
            run.shape("dot").property(prop::SCALE),
            run.time()
        ),
        (10.0, 7.0, 2.0, 1.0)
    );
}

#[test]
fn the_latest_driver_of_each_number_wins() {
    let run = finished(&animation! {
        let (a, b, c, v) = (circle {}, circle {}, circle { velocity: (10, 10) }, (0, 0));
        together {
            tween a.pos to (100, 100) over 2s ease Ease::Linear;
            { wait 500ms; tween a.x to 0 over 500ms; }
            tween b.pos to (100, 100) over 2s ease Ease::Linear;
            { wait 1s; b.pos.y = 3; }
            move c for 2s;
            { wait 500ms; c.x = 100; tween c.y to 50 over 500ms; }
            tween v to (100, 100) over 2s;
            { wait 1s; v.x = 1; }
        }
    });
    assert_at(run.shape("a").pos(), (0, 100));
    assert_at(run.shape("b").pos(), (100, 3));
    assert_at(run.shape("c").pos(), (115, 60));
    assert_at(run.get("v"), (1, 100));
}

#[test]
fn a_tween_that_is_cut_off_stays_where_it_is() {
    let story = animation! {
        let dot = circle {};
        tween dot.x to 100 over 1s ease Ease::Linear for 330ms;
        wait 1s;
    };
    finished_at_each_fps(&story)
        .iter()
        .for_each(|run| assert_close(run.shape("dot").pos().x, 33.0));
}

#[test]
fn a_back_and_forth_loop_is_continuous_at_its_joints() {
    let mut run = TestRun::new(&animation! {
        let dot = circle {};
        repeat {
            tween dot.x to 13 over 130ms ease Ease::Linear;
            tween dot.x to 0 over 130ms ease Ease::Linear;
        } for 3s;
    });
    while run.step() {
        assert_close(run.shape("dot").pos().x, tests::folded(run.time() * 100.0, 0.0, 13.0));
    }
    assert_eq!(run.time(), 3.0);
}

#[test]
fn colours_have_no_grey_or_dark_middle() {
    for (from, to) in [(RED, LIME), (BLUE, YELLOW), (CYAN, RED), (MAGENTA, LIME)] {
        let mut run = TestRun::new(&animation! {
            let dot = circle { fill: from };
            tween dot.fill to to over 1s ease Ease::Linear;
        });
        while run.step() {
            let Color { r, g, b, .. } = run.shape("dot").property(prop::FILL).color();
            let (brightest, darkest) = (r.max(g).max(b), r.min(g).min(b));
            assert!(
                brightest > 170 && brightest - darkest > 100,
                "{from} to {to} passes {r} {g} {b}"
            );
        }
        assert_eq!(run.shape("dot").property(prop::FILL), to);
    }
    assert_eq!(lerp(TRANSPARENT, ORANGE, 0.4), ORANGE.with_alpha(0.4));
}

#[test]
fn morph_hides_the_second_shape_until_the_first_has_become_it() {
    let mut run = TestRun::new(&animation! {
        let square = rect { size: (80, 80), pos: (100, 100), fill: RED };
        let ring = circle { radius: 40, pos: (300, 100), fill: BLUE };
        morph square into ring over 1s;
    });
    run.run_to(0.5);
    assert!(run.shape("square").on_canvas() && !run.shape("ring").property(prop::VISIBLE));
    let mut renderer = Renderer::new();
    let frame = renderer.draw(run.scene());
    assert_eq!([100, 200, 300].map(|x| frame.pixel(x, 100)), [WHITE, lerp(RED, BLUE, 0.5), WHITE]);
    run.run_to_end();
    assert!(!run.shape("square").on_canvas() && run.shape("ring").property(prop::VISIBLE));
}

#[test]
fn a_morph_can_go_back_and_can_be_cut_off() {
    let run = finished(&animation! {
        let (a, b, c) = (rect {}, circle {}, circle {});
        morph a into b over 1s;
        morph b into a over 1s;
        morph a into c over 1s for 0.5s;
    });
    assert_eq!(
        (run.time(), ["a", "b", "c"].map(|name| run.shape(name).on_canvas())),
        (2.5, [true, false, true])
    );
    assert!(run.shape("a").property(prop::VISIBLE) && run.shape("c").property(prop::VISIBLE));
}

#[test]
fn an_assignment_ends_the_tweens_of_just_that_part_of_a_variable() {
    let story = animation! {
        let (spots, others) = ([(0, 0), (0, 0), (0, 0)], [(0, 0), (0, 0)]);
        meanwhile {
            wait 250ms;
            spots[0].x = -1;
            spots[1] = (-2, -2);
            others = [(-3, -3), (-4, -4)];
            tween spots[2].y to 0 over 500ms ease Ease::Linear;
        }
        meanwhile { tween others[1] to (8, 8) over 1s; }
        together for i in 0..3 {
            tween spots[i] to (8, 8) over 1s ease Ease::Linear;
        }
    };
    let mut run = TestRun::new(&story);
    run.run_to(0.5);
    let spots = run.get::<Vec<Vec2>>("spots");
    assert_at(spots[0], (-1.0, 4.0));
    assert_at(spots[1], (-2.0, -2.0));
    assert_at(spots[2], (4.0, 1.0));
    assert_eq!(run.get::<Vec<Vec2>>("others"), [Vec2::new(-3.0, -3.0), Vec2::new(-4.0, -4.0)]);
    run.run_to_end();
    assert_at(run.get::<Vec<Vec2>>("spots")[2], (8.0, 0.0));
}

#[test]
fn each_item_of_a_list_follows_its_own_tween_and_a_clone_keeps_its_own_list() {
    let story = animation! {
        let heights = [0; 40];
        together for i in 0..40 {
            tween heights[i] to 60 over (i + 1) / 10 ease Ease::Linear;
        }
    };
    let mut run = story.start().unwrap();
    let clones: Vec<_> = (0..200).map(|_| run.step().map(|_| run.clone()).unwrap()).collect();
    for (frame, clone) in (1..).zip(clones) {
        assert_eq!(clone.frame(), frame);
        for (tenths, height) in (1..).zip(clone.get::<Vec<f64>>("heights").unwrap()) {
            assert_close(height, 60.0 * (clone.time() * 10.0 / f64::from(tenths)).min(1.0));
        }
    }
}

#[test]
fn items_that_are_read_or_assigned_between_frames_are_at_their_place_on_the_tween() {
    let story = animation! {
        let (levels, spots) = ([0; 200], [(0, 0); 200]);
        let rows = [[0, 0]; 200];
        meanwhile together for i in 0..200 {
            together {
                tween levels[i] to i over 1s ease Ease::Linear;
                tween spots[i] to (i, -i) over 1s ease Ease::Linear;
                tween rows[i][1] to i over 1s ease Ease::Linear;
            }
        }
        wait 101ms;
        let few = [levels[10] + levels[20], spots[30].y, rows[40][1], levels[levels.len() - 1]];
        wait 101ms;
        let in_a_slice = levels[50..52].iter().sum();
        wait 101ms;
        let one_by_one = 0;
        for i in 0..200 { one_by_one += levels[i]; }
        wait 101ms;
        levels[60] += levels[70];
        spots[80].x += 1;
        wait 101ms;
        let assigned = [levels[60], spots[80].x, spots[80].y, levels.iter().sum()];
    };
    let (total, raised) = (199.0 * 200.0 / 2.0, 130.0 * 0.404);
    for run in finished_at_each_fps(&story) {
        let read = [
            run.get("few"),
            vec![run.number("in_a_slice"), run.number("one_by_one")],
            run.get("assigned"),
        ];
        let expected = [
            [30.0, -30.0, 40.0, 199.0].map(|goal| goal * 0.101).into(),
            vec![101.0 * 0.202, total * 0.303],
            vec![raised, 80.0 * 0.404 + 1.0, -80.0 * 0.505, (total - 60.0) * 0.505 + raised],
        ];
        assert_eq!(read.concat().len(), expected.concat().len());
        read.concat()
            .into_iter()
            .zip(expected.concat())
            .for_each(|(read, expected)| assert_close(read, expected));
    }
}

#[test]
fn a_change_in_place_to_a_tweened_item_holds_for_its_instant() {
    fn raise(level: &mut f64) {
        *level += 1000.0;
    }
    let run = finished(&animation! {
        let (levels, rows) = ([0; 200], [[0, 0]; 200]);
        meanwhile together for i in 0..200 {
            together {
                tween levels[i] to i over 1s ease Ease::Linear;
                tween rows[i][1] to i over 1s;
            }
        }
        wait 101ms;
        raise(&mut levels[10]);
        let raised = levels[10];
        rows[3].clear();
        rows[3].push(7);
        rows[3].push(8);
        let refilled = rows[3];
    });
    assert_close(run.number("raised"), 1000.0 + 10.0 * 0.101);
    assert_eq!(run.get::<Vec<f64>>("refilled"), [7.0, 8.0]);
}

#[test]
fn an_item_is_the_same_by_any_type_of_index() {
    #[derive(Clone, Hash)]
    struct FromEnd(usize);
    impl std::ops::Index<FromEnd> for Vec<f64> {
        type Output = f64;
        fn index(&self, FromEnd(back): FromEnd) -> &f64 {
            &self[self.len() - back]
        }
    }
    impl std::ops::IndexMut<FromEnd> for Vec<f64> {
        fn index_mut(&mut self, FromEnd(back): FromEnd) -> &mut f64 {
            let position = self.len() - back;
            &mut self[position]
        }
    }
    let last = FromEnd(1);
    let run = finished(&animation! {
        let levels = [0; 200];
        meanwhile together for i in 0..199 { tween levels[i] to i over 1s; }
        meanwhile tween levels[last] to 1000 over 1s ease Ease::Linear;
        wait 101ms;
        let read = [levels[199], levels[last]];
    });
    run.get::<Vec<f64>>("read").into_iter().for_each(|level| assert_close(level, 101.0));
}

#[test]
fn a_list_is_read_before_an_index_that_changes_it() {
    let run = finished(&animation! {
        let numbers = [2, 10, 1];
        let found = numbers[numbers.remove(0)];
    });
    assert_eq!(run.number("found"), 1.0);
}

#[test]
fn an_item_past_the_end_of_a_tweened_list_is_refused_with_the_true_length() {
    let error = failure(&animation! {
        let levels = [0; 200];
        meanwhile together for i in 0..200 { tween levels[i] to 1 over 1s; }
        wait 101ms;
        let beyond = levels[200];
    });
    assert!(error.message().contains("the len is 200 but the index is 200"), "{error}");
}

#[test]
fn the_tweens_that_outlast_most_others_go_on_and_can_be_taken_over() {
    let story = animation! {
        let crowd = group {};
        for _ in 0..50 { add circle { parent: crowd }; }
        let (last, taken) = (circle {}, circle {});
        together {
            together for dot in crowd { tween dot.pos to (9, 9) over 100ms; }
            tween last { pos: (100, 200), radius: 20 } over 1s ease Ease::Linear;
            tween taken.pos to (100, 200) over 1s ease Ease::Linear;
            { wait 500ms; taken.x = -1; }
        }
    };
    let mut run = TestRun::new(&story);
    assert_at(run.run_to(0.75).shape("last").pos(), (75, 150));
    assert_close(run.shape("last").property(anim_core::prop::RADIUS), 17.5);
    assert_at(run.shape("taken").pos(), (-1, 150));
}

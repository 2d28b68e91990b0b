use anim_core::prelude::*;
use anim_core::testing::TestRun;
use anim_core::{Kind, prop};
use tests::{assert_at, assert_close, finished};

use crate::{BLOCKS, assert_fails, box_of, difference, frame_at, inked_area, parts};

const RED: Color = hex("#ff0000");
const BLUE: Color = hex("#0000ff");

#[test]
fn letters_words_lines_and_matches_are_lists_in_reading_order() {
    let taken = |sort: f64| {
        parts(&TestRun::new(&animation! {
            let all = text { text: "Hi, e\u{301}a!\r\n\n aa 一二", font: Font::default().or(Font::from_bytes(BLOCKS)) };
            let _taken = if sort == 0 { all.letters() } else if sort == 1 { all.words() } else if sort == 2 { all.lines() } else { all.parts("a") };
        }))
    };
    assert_eq!(taken(0.0), ["H", "i", ",", "e\u{301}", "a", "!", "a", "a", "一", "二"]);
    assert_eq!(taken(1.0), ["Hi,", "e\u{301}a!", "aa", "一", "二"]);
    assert_eq!(taken(2.0), ["Hi, e\u{301}a!", "", " aa 一二"]);
    assert_eq!(taken(3.0), ["a"; 3]);
}

#[test]
fn a_part_has_edges_in_the_space_of_its_whole() {
    let story = animation! {
        let all = text { text: "00 10", font: BLOCKS, font_size: 100, pos: (100, 50), anchor: Anchor::TopLeft };
        let one = all.part("1");
        let (is_same, is_inner) = (one == all.letters()[2], all.words()[1].part("0") == all.parts("0")[2]);
    };
    let run = TestRun::new(&story);
    let edges =
        [prop::LEFT, prop::TOP, prop::RIGHT, prop::BOTTOM].map(|it| run.shape("one").property(it));
    edges
        .into_iter()
        .zip([140.0, 0.0, 170.0, 100.0])
        .for_each(|(found, right)| assert_close(found, right));
    assert_at(run.shape("one").property(prop::WORLD_POS), (255, 100));
    assert!(run.get::<bool>("is_same") && run.get::<bool>("is_inner"));
}

#[test]
fn taking_parts_changes_no_pixel_of_any_style_at_any_moment() {
    let story = |kind: f64, is_taken: bool| {
        animation! {
            let ramp = Gradient::linear((-200, 0), (200, 0), [RED, BLUE]);
            let words = "AVATAR To\nwave -> x";
            let all = if kind == 0 {
                text { text: words, fill: ramp, stroke: BLACK, join: Join::Round }
            } else if kind == 1 {
                math { tex: r"A + \frac{x}{\color{blue} V} = \sqrt{y}", fill: RED, anchor: Anchor::Left }
            } else {
                code { text: words, language: "rust", line_numbers: true, focus: (2, 2) }
            };
            (all.pos, all.font_size, all.draw) = ((250, 240), 40, 0);
            if is_taken {
                let _taken = (all.parts("A"), all.lines(), all.part("x"), all.words());
            }
            tween all { draw: 1, font_size: 60, rotation: 0.2, stroke_width: 1 } over 1s ease Ease::Linear;
        }
    };
    for kind in [0.0, 1.0, 2.0] {
        for seconds in [0.3, 0.7, 1.0] {
            let [whole, taken] =
                [false, true].map(|is_taken| frame_at(&story(kind, is_taken), seconds));
            let changed = whole
                .to_rgba()
                .into_iter()
                .zip(taken.to_rgba())
                .filter(|(a, b)| a.abs_diff(*b) > 12);
            assert!(
                inked_area(&whole) > 20.0 && changed.count() < 30,
                "kind {kind} at {seconds} s"
            );
        }
    }
}

/// Three blocks of 100 by 70, from (0, 30).
fn blocks(then: impl Fn(ShapeRef) -> Command + Clone + 'static) -> Animation {
    animation! {
        let all = text { text: "一二三", font: BLOCKS, font_size: 100, y: 100, anchor: Anchor::BaselineLeft };
        play then(all);
    }
}

fn colors(story: &Animation, y: u32) -> [Color; 3] {
    let frame = finished(story).draw();
    [50, 150, 250].map(|x| frame.pixel(x, y))
}

#[test]
fn a_part_can_be_coloured_moved_faded_and_removed() {
    let story = blocks(|all| {
        script! {
            let (first, second, third) = (all.part("一"), all.part("二"), all.part("三"));
            together {
                tween first { fill: RED, y: first.y + 100 } over 1s;
                tween second.opacity to 0.2 over 1s;
            }
            remove third;
        }
    });
    assert_eq!(colors(&story, 60), [WHITE, hex("#cccccc"), WHITE]);
    assert_eq!(colors(&story, 160), [RED, WHITE, WHITE]);
}

#[test]
fn a_part_inside_another_goes_with_it_whichever_was_taken_first() {
    for is_outer_first in [false, true] {
        let story = blocks(move |all| {
            script! {
                if is_outer_first { let _outer = all.part("一二"); }
                let inner = all.part("二");
                together {
                    tween inner.x to 450 over 1s;
                    {
                        wait 500ms;
                        let outer = all.part("一二");
                        (outer.y, outer.fill) = (outer.y + 100, RED);
                    }
                }
            }
        });
        assert_eq!(colors(&story, 60), [WHITE, WHITE, BLACK]);
        assert_eq!(colors(&story, 160), [RED, WHITE, WHITE]);
        assert_eq!(finished(&story).draw().pixel(450, 160), RED);
    }
}

#[test]
fn of_two_parts_that_overlap_the_last_taken_has_what_they_share() {
    let story = |is_taken_again: bool| {
        blocks(move |all| {
            script! {
                all.part("一二").fill = RED;
                all.part("二三").fill = BLUE;
                if is_taken_again { all.part("一二").fill = RED; }
            }
        })
    };
    assert_eq!(colors(&story(false), 60), [RED, BLUE, BLUE]);
    assert_eq!(colors(&story(true), 60), [RED, RED, BLUE]);
}

#[test]
fn a_ligature_stays_one_and_is_cut_between_its_letters() {
    let story = animation! {
        let all = text { text: "fi", font: BLOCKS, font_size: 200, y: 200, anchor: Anchor::BaselineLeft };
        all.part("i").fill = RED;
    };
    let frame = frame_at(&story, 0.0);
    assert_eq!(box_of(&frame, |it| it == BLACK), Some([0, 60, 50, 200]));
    assert_eq!(box_of(&frame, |it| it == RED), Some([50, 60, 100, 200]));
}

#[test]
fn a_part_finds_its_letters_again_when_the_text_changes() {
    let story = |words: &'static str| {
        blocks(move |all| {
            script! {
                all.part("一").fill = RED;
                all.text = "二二二";
                wait 100ms;
                all.text = words;
            }
        })
    };
    assert_eq!(colors(&story("二三一"), 60), [BLACK, BLACK, RED]);
    assert_eq!(colors(&story("三三三"), 60), [BLACK; 3]);
}

#[test]
fn a_bind_can_point_at_a_part_and_place_the_whole_by_one() {
    let story = animation! {
        let formula = math { tex: "x = 1", y: 100 };
        bind formula.x = 320 - formula.part("=").x;
        let pointer = line { from: (0, 0) };
        bind pointer.to = formula.part("=").world_pos;
        wait 100ms;
        formula.tex = "x + y + z = 1";
    };
    assert_close(finished(&story).shape("pointer").property(prop::TO).x, 320.0);
}

#[test]
fn parts_can_be_staggered_over_clicked_and_hit() {
    let story = animation! {
        let all = text { text: "0 0 0", font: BLOCKS, font_size: 100, anchor: Anchor::TopLeft };
        let (clicks, ball) = (0, circle { pos: (110, 400), velocity: (0, -200) });
        on mouse clicks all.words()[2] { clicks += 1; }
        move ball until ball hits all.words()[1];
        let reached = time;
        stagger 1s for word in all.words() { word.visible = false; }
    };
    let mut run = TestRun::new(&story);
    run.click((30, 50)).run_for(0.1).click((190, 50)).run_to(2.0);
    assert_eq!(run.number("clicks"), 1.0);
    assert_close(run.number("reached"), 290.0 / 200.0);
    assert_close(inked_area(&run.draw()).round(), (2.0 * 60.0 * 70.0 + PI * 100.0).round());
}

#[test]
fn a_rewound_run_has_none_of_the_parts_that_were_taken_since() {
    let story = blocks(|all| script! { wait 1s; tween all.part("二").y to 200 over 1s; });
    let mut run = TestRun::new(&story);
    let mut earlier = run.run_to(0.5).clone();
    let later = run.run_to(1.5).draw();
    assert_eq!(earlier.all(Kind::Part).len(), 0);
    assert_eq!(difference(&earlier.run_to(1.5).draw(), &later), 0);
}

#[test]
fn removed_texts_are_freed_with_their_parts() {
    let story = animation! {
        for _ in 0..2000 {
            let all = text { text: "ab cd" };
            let _taken = (all.letters(), all.words());
            remove all;
        }
        let kept = text { text: "ab" }.part("a");
        remove kept.parent.unwrap();
        wait 6s;
        let said = kept.text;
    };
    let run = finished(&story);
    assert_eq!(run.get::<String>("said"), "a");
    assert!(format!("{:?}", run.scene()).matches("serial").count() < 100);
}

#[test]
fn no_match_is_an_error_that_shows_the_source() {
    assert_fails(
        &animation! { let _ = text { text: "Hello\nworld" }.parts("x"); },
        "`x` is not in this text:\n    Hello\n    world",
    );
    assert_fails(&animation! { let _ = text { text: "a" }.part(""); }, "this is empty");
    assert_fails(&animation! { let _ = circle {}.words(); }, "a circle has no parts");
}

#[test]
fn a_part_cannot_change_its_font_and_says_what_can_be_done() {
    let story = animation! { let word = text { text: "a b" }.part("b"); word.font_weight = 800; };
    assert_fails(&story, "stress it by `scale`");
}

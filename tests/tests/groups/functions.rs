use std::collections::BTreeMap;

use anim_core::prelude::*;
use anim_core::testing::TestRun;
use tests::{assert_close, failure, finished};

#[test]
fn the_maths_functions_give_their_known_values() {
    let run = finished(&animation! {
        let exact = [log2(1024), log10(1000), sign(-3), sign(0), sign(0.1), remap(15, 10, 20, 100, 0), remap(30, 10, 20, 0, 1), remap(1, 2, 2, 7, 9)];
        let (sixth, third) = (asin(0.5), acos(0.5));
    });
    assert_eq!(run.get::<Vec<f64>>("exact"), [10.0, 3.0, -1.0, 0.0, 1.0, 50.0, 2.0, 7.0]);
    assert_close(run.number("sixth"), PI / 6.0);
    assert_close(run.number("third"), PI / 3.0);
    assert!(sign(f64::NAN).is_nan() && sign(-0.0).is_sign_positive());
}

#[test]
fn each_order_and_each_item_is_as_likely_as_another() {
    let run = finished(&animation! {
        let (orders, items) = ([""], [""]);
        let letters = ["a", "b", "c"];
        for _ in 0..3000 {
            orders.push(shuffled(letters).concat());
            items.push(pick(letters));
        }
    });
    for (name, outcomes) in [("orders", 6), ("items", 3)] {
        let mut counts = BTreeMap::<String, f64>::new();
        run.get::<Vec<String>>(name)
            .into_iter()
            .skip(1)
            .for_each(|it| *counts.entry(it).or_default() += 1.0);
        let expected = 3000.0 / outcomes as f64;
        assert_eq!(counts.len(), outcomes);
        assert!(
            counts.values().all(|count| (count - expected).abs() < 4.0 * expected.sqrt()),
            "{counts:?}"
        );
    }
}

#[test]
fn they_follow_the_seed_and_take_ranges_and_rusts_lists() {
    const WORDS: &[&str] = &["only"];
    const COLOURS: [Color; 1] = [RED];
    let story = animation! {
        let deck = shuffled(0..52);
        let bytes: Vec<u8> = [2];
        let hand = group {};
        let card = rect { parent: hand };
        pick(hand).x = pick(&bytes) / 4;
        for s in pick([hand]) { s.y = pick(1..=1); }
        for n in shuffled([1, 2]) { card.y += n; }
        let label = text { text: pick(WORDS), fill: pick(COLOURS) };
        let word = pick(WORDS);
        let length = word.len() + pick(3..4);
    };
    let run = |seed| TestRun::with_options(&story, &RunOptions::new().seed(seed));
    let [mut deck, same, other] = [1, 1, 2].map(|seed| run(seed).get::<Vec<f64>>("deck"));
    assert!(deck == same && deck != other);
    deck.sort_by(f64::total_cmp);
    assert_eq!(deck, Vec::from_iter((0..52).map(f64::from)));
    assert_eq!((run(0).number("length"), run(0).get::<String>("word")), (7.0, "only".into()));
    assert_eq!(run(0).shape("card").pos(), Vec2::new(0.5, 4.0));
}

#[test]
fn choosing_from_nothing_or_in_a_bind_is_an_error_but_an_own_pick_is_not() {
    for (story, cause) in [
        (animation! { let none: Vec<f64> = []; let one = pick(none); }, "this list is empty"),
        (animation! { let s = rect {}; bind s.x = pick([1, 2]); }, "cannot use chance"),
        (animation! { let s = rect {}; bind s.x = shuffled([1])[0]; }, "cannot use chance"),
        (animation! { let one = pick(0..1e12); }, "items to choose from"),
    ] {
        assert!(failure(&story).to_string().contains(cause), "{cause}");
    }
    let own = {
        let pick = |x: f64| x + 1.0;
        animation! { let s = rect {}; bind s.x = pick(2); }
    };
    assert_eq!(finished(&own).shape("s").pos().x, 3.0);
}

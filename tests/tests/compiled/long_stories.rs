//! In a long story many expressions share a closure. Names and types must work as in a short one.

use anim_core::prelude::*;
use anim_core::testing::TestRun;

/// The story, and then enough empty blocks to make it long.
macro_rules! long {
    ($($story:tt)*) => {
        animation! {
            $($story)*
            {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {}
            {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {}
        }
    };
}

fn ended(story: &Animation) -> TestRun {
    let mut run = TestRun::new(story);
    run.run_to_end();
    run
}

#[test]
fn types_are_inferred_from_first_uses_in_the_order_of_the_text() {
    let run = ended(&long! {
        let points = [];
        let best = None;
        let reach = 0;
        for i in 0..2 {
            if i == 0 { points.push((3, 4)); best = Some("far"); } else { reach = points[0].length(); }
        }
        {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {}
        let letters = best.unwrap().len() + points[0].y;
    });
    assert_eq!((run.number("reach"), run.number("letters")), (5.0, 7.0));
}

#[test]
fn a_variable_hides_a_name_of_rusts_only_after_its_let() {
    fn total(numbers: &[f64]) -> f64 {
        numbers.iter().sum()
    }
    let speed = 3;
    let run = ended(&long! {
        let before = speed + total(&[1, 2]);
        let speed = speed * 2;
        let total = total(&[speed, 1]);
        let speed = (speed, total);
        let after = speed.x * speed.y;
    });
    assert_eq!((run.number("before"), run.number("after")), (6.0, 42.0));
}

#[test]
fn generics_locals_and_closures_of_rusts_can_be_used() {
    fn story<T: Clone + Into<f64> + 'static, const N: usize>(
        items: [T; N],
        weigh: impl Fn(&Vec<f64>) -> f64 + 'static,
    ) -> Animation {
        let number = |item: T| -> f64 { item.into() };
        long! {
            let numbers = [N, 0];
            for item in items { numbers[1] += number(item); }
            let twice = |x| x * 2;
            let result = twice(weigh(&numbers));
        }
    }
    let weights = vec![100.0, 1.0].into_boxed_slice();
    let run = ended(&story([true, false, true], move |xs| xs[0] * weights[0] + xs[1] * weights[1]));
    assert_eq!(run.number("result"), 604.0);
}

#[test]
fn names_from_different_macros_stay_apart() {
    macro_rules! with_a_count_of_its_own {
        ($result:ident, $($story:tt)*) => {
            long! {
                let count = 10;
                $($story)*
                {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {}
                $result += count;
            }
        };
    }
    let run = ended(&with_a_count_of_its_own!(count, let count = 1;));
    assert_eq!(run.number("count"), 11.0);
}

#[test]
fn members_patterns_and_arms_keep_their_names() {
    let run = ended(&long! {
        let walls = group {};
        add rect { parent: walls, pos: (120, 50), value: 7 };
        let ball = circle { pos: (0, 50), velocity: (100, 0) };
        move ball until ball hits wall in walls;
        let (sum, label) = (0, "none");
        together {
            let step = 2;
            tween sum to wall.value * step over 1s;
            { let step = 5; ball.value = step; }
        }
        {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {}
        match Some(sum + ball.value + wall.x) {
            Some(all) if all > 100 => label = format!("{all}"),
            _ => {}
        }
    });
    assert_eq!((run.time(), run.get::<String>("label").as_str()), (2.0, "139"));
}

#[test]
fn a_failure_names_its_line() {
    let line = line!() + 3;
    let story = long! {
        let items = [1, 2];
        items[2] = 0;
    };
    let error = story.start().unwrap_err().to_string();
    let expected = format!(":{line}: index out of bounds: the len is 2 but the index is 2");
    assert!(error.ends_with(&expected), "{error}");
}

use anim_core::RunOptions;
use anim_core::prelude::*;
use anim_core::testing::TestRun;
use tests::finished;

fn draws(options: &RunOptions) -> (Vec<f64>, u64) {
    let story = animation! { let drawn = [random(0, 1), random(0, 1), random(0, 1)]; };
    let run = TestRun::with_options(&story, options);
    (run.get("drawn"), run.seed())
}

/// xoshiro256++ seeded by SplitMix64, from their published definitions.
fn reference(mut seed: u64) -> impl Iterator<Item = f64> {
    let mut state = [(); 4].map(|()| {
        seed = seed.wrapping_add(0x9e3779b97f4a7c15);
        let mixed = (seed ^ seed >> 30).wrapping_mul(0xbf58476d1ce4e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d049bb133111eb);
        mixed ^ mixed >> 31
    });
    std::iter::repeat_with(move || {
        let [a, b, c, d] = state;
        state = [a ^ d ^ b, b ^ c ^ a, c ^ a ^ b << 17, (d ^ b).rotate_left(45)];
        (a.wrapping_add(d).rotate_left(23).wrapping_add(a) >> 11) as f64 / 2f64.powi(53)
    })
}

#[test]
fn the_first_values_of_a_seed_are_pinned() {
    assert_eq!(draws(&RunOptions::new()), (reference(0).take(3).collect(), 0));
    assert_eq!(
        draws(&RunOptions::new().seed(u64::MAX)).0,
        reference(u64::MAX).take(3).collect::<Vec<_>>()
    );

    let run = finished(&animation! {
        canvas { seed: 9007199254740993 }
        let (number, whole, point) = (random(-5, 5), random_int(10, 20), random_point());
    });
    let expected: Vec<f64> = reference(9007199254740993).take(4).collect();
    assert_eq!(
        (run.number("number"), run.number("whole")),
        (-5.0 + 10.0 * expected[0], 10.0 + (10.0 * expected[1]).floor())
    );
    assert_eq!(run.get::<Vec2>("point"), Vec2::new(640.0 * expected[2], 480.0 * expected[3]));
}

#[test]
fn a_fresh_seed_differs_and_can_be_repeated() {
    let fresh = RunOptions::new().seed(Seed::Fresh);
    let (first, seed) = draws(&fresh);
    assert_ne!(first, draws(&fresh).0);
    assert_eq!(first, draws(&RunOptions::new().seed(seed)).0);
    let own_seed = u64::MAX - 1;
    assert_eq!(finished(&animation! { canvas { seed: own_seed } }).seed(), own_seed);
}

#[test]
fn ranges_leave_out_their_upper_end() {
    let run = finished(&animation! {
        let counts = [0; 3];
        repeat 3000 { counts[random_int(-1, 2) + 1] += 1; }
        let only = random(3, 3);
    });
    assert!(run.get::<Vec<f64>>("counts").iter().all(|count| (900.0..1100.0).contains(count)));
    assert_eq!(run.number("only"), 3.0);
}

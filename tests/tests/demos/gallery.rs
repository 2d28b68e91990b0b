use anim_core::prop;
use anim_core::testing::{TestRun, assert_frame};

use crate::demo;

#[test]
fn fireworks_burst_and_burn_out() {
    let mut run = TestRun::new(&demo::fireworks::story());
    assert_frame!(run.run_to(2.6), "gallery/fireworks", scale = 0.5);
    let rockets_alight_at_most = (0.4 + 1.6) / 0.25 + 1.0;
    assert!(
        (run.run_to(30.0).scene().shape_count() as f64) < 30.0 + 160.0 * rockets_alight_at_most
    );
}

#[test]
fn spinner_loops_without_a_seam() {
    let mut run = TestRun::new(&demo::spinner::story());
    let first = run.draw();
    assert_frame!(run.run_to(0.3), "gallery/spinner", scale = 0.5);
    assert!(run.run_to(1.98).draw() != first && run.run_to(2.0).draw() == first);
}

#[test]
fn pythagoras_fills_the_big_square() {
    let mut run = TestRun::new(&demo::pythagoras::story());
    assert_frame!(run.run_to(2.0), "gallery/pythagoras_drawing", scale = 0.4);
    assert_frame!(run.run_to(7.4), "gallery/pythagoras_shearing", scale = 0.4);
    assert_frame!(run.run_to_end(), "gallery/pythagoras_end", scale = 0.4);
}

#[test]
fn pendulum_plots_a_point_each_frame() {
    let mut run = TestRun::new(&demo::pendulum::story());
    let points = run.run_to(7.0).shape("curve").property(prop::POINTS);
    assert_eq!((points.len(), points[420]), (421, run.shape("pen").pos()));
    assert_frame!(run, "gallery/pendulum", scale = 0.5);
}

#[test]
fn bar_race_ends_in_the_order_of_the_last_week() {
    assert_frame!(
        TestRun::new(&demo::bar_race::story()).run_to_end(),
        "gallery/bar_race",
        scale = 0.5
    );
}

#[test]
fn fractal_tree_doubles_eight_times() {
    let mut run = TestRun::new(&demo::fractal_tree::story());
    let (backdrop, branches, blossoms) = (2, (1 << 9) - 1, 1 << 8);
    assert_eq!(run.run_to_end().scene().shape_count(), backdrop + branches + blossoms);
    assert_frame!(run, "gallery/fractal_tree", scale = 0.4);
}

#[test]
fn gas_keeps_its_energy() {
    let mut run = TestRun::new(&demo::gas::story());
    // Early, since each collision magnifies a difference in rounding several times.
    assert_frame!(run.run_to(0.3), "gallery/gas", scale = 0.25);
    let balls = run.run_to(1.0).shape("balls").members();
    let energy: f64 = balls.iter().map(|ball| ball.velocity().length().powi(2)).sum();
    assert_eq!(balls.len(), 2000);
    tests::assert_close(energy / (1000.0 * (190.0 * 190.0 + 15.0 * 15.0)), 1.0);
}

//! From `docs/testing.md`.

use anim_core::prelude::*;
use anim_core::testing::TestRun;

fn hopper() -> Animation {
    animation! {
        let hops = 0;
        let hero = rect { pos: (100, 400), fill: RED };
        on pressed(Key::Space) {
            hops += 1;
            tween hero.y to 300 over 250ms;
        }
        wait until hops == 2;
    }
}

pub fn main() {
    let mut run = TestRun::new(&hopper());
    run.tap(Key::Space).run_for(0.25);
    assert_eq!(run.number("hops"), 1.0);
    assert_eq!(run.shape("hero").pos(), Vec2::new(100.0, 300.0));
    assert_eq!(run.draw().pixel(100, 300), RED);
    assert!(run.tap(Key::Space).is_finished());
}

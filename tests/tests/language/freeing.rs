//! What a scene has added is freed after it, whatever ran in it.

use std::sync::Arc;

use anim_core::prelude::*;
use tests::finished;

properties! { token: Arc<()> = Arc::new(()) }

type Level = fn(ShapeRef, ShapeRef, ShapeRef) -> Command;

#[test]
fn the_shapes_of_past_levels_are_freed() {
    let levels: [Level; 7] = [
        |_, thing, map| script! { move thing against map; },
        |things, _, map| script! { simulate things against map; },
        |things, thing, map| script! { add joint { body: thing, other: map }; simulate things; },
        |_, thing, map| script! { add sound { parent: thing, source: noise(1s) }; morph thing into map over 1s; },
        |_, thing, map| script! { let (a, b) = (thing, map); bind a.x = b.x; },
        |things, _, _| script! { for (i, thing) in things.iter().enumerate() { bind thing.x = i + time; } },
        |_, thing, map| script! { if let Some((a, b)) = Some((thing, map)) { bind a.x = b.x; } },
    ];
    for (number, level) in levels.into_iter().enumerate() {
        let token = Arc::new(());
        let held = Arc::downgrade(&token);
        let story = animation! {
            repeat 3 {
                scene "Level" {
                    let map = grid { cells: Cells::from_art("111"), solid: [1], y: 300, token: token };
                    let things = group { gravity: (0, 900), token: token };
                    let thing = rect { parent: things, token: token };
                    play level(things, thing, map) for 100ms;
                }
            }
            wait 10s;
        };
        let (of_the_story, _run) = (held.strong_count(), finished(&story));
        assert_eq!(held.strong_count(), of_the_story, "level {number}");
    }
}

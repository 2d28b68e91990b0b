//! What a scene has added is freed after it, whatever ran in it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anim_core::prelude::*;
use tests::finished;

properties! { token: Arc<()> = Arc::new(()), neighbours: Vec<ShapeRef> = Vec::new() }

#[derive(Clone)]
struct Pair {
    first: ShapeRef,
    second: ShapeRef,
}

fn pair(first: ShapeRef, second: ShapeRef) -> Pair {
    Pair { first, second }
}

fn paired(first: ShapeRef, second: ShapeRef) -> Script<Pair> {
    script! { return pair(first, second); }
}

fn follow(pair: Pair) -> Command {
    script! { bind pair.first.x = pair.second.x; }
}

/// So long that its expressions share closures.
fn long_level(_: ShapeRef, thing: ShapeRef, map: ShapeRef) -> Command {
    macro_rules! with_each_twice {
        ([] $($statements:tt)*) => { script! { $($statements)* } };
        ([$one:tt $($more:tt)*] $($statements:tt)*) => {
            with_each_twice!([$($more)*] $($statements)* $($statements)*)
        };
    }
    with_each_twice!([1 2 3 4 5] thing.y = map.y; bind thing.x = map.x; map.z += 1;)
}

type Level = fn(ShapeRef, ShapeRef, ShapeRef) -> Command;

#[test]
fn the_shapes_of_past_levels_are_freed() {
    let levels: [Level; 17] = [
        |_, thing, map| script! { move thing against map; },
        |things, _, map| script! { simulate things against map; },
        |things, thing, map| script! { add joint { body: thing, other: map }; simulate things; },
        |_, thing, map| script! { add sound { parent: thing, source: noise(1s) }; morph thing into map over 1s; },
        |_, thing, map| script! { let (a, b) = (thing, map); bind a.x = b.x; },
        |things, _, _| script! { for (i, thing) in things.iter().enumerate() { bind thing.x = i + time; } },
        |_, thing, map| script! { if let Some((a, b)) = Some((thing, map)) { bind a.x = b.x; } },
        |_, thing, map| script! { bind thing.x = map.x + thing.y; },
        |_, thing, map| script! { let gap = 0; bind gap = map.x; bind thing.x = gap; },
        |things, _, map| script! { for thing in things { repeat 2 { bind thing.x = map.x; } } },
        |_, thing, map| script! { let both = pair(thing, map); bind both.first.x = both.second.x; },
        |_, thing, map| script! { for both in [pair(thing, map)] { bind thing.x = both.second.x; } },
        |_, thing, map| script! { let both = play paired(thing, map); bind thing.x = both.second.x; },
        |_, thing, map| follow(pair(thing, map)),
        |_, thing, map| script! { thing.neighbours = [map]; map.neighbours = [thing]; },
        |_, thing, map| script! { thing.pos = map.pos - (0, 100); thing.velocity = (0, 3000); move thing until thing hits map; bind thing.x = time; },
        long_level,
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

#[test]
fn a_removed_shape_stays_while_anything_can_still_read_it() {
    fn lead(leader: ShapeRef, follower: ShapeRef) -> Command {
        script! { bind leader.y = leader.x; bind follower.x = leader.x; }
    }
    fn remembered(leader: ShapeRef) -> Script<Rc<dyn Fn() -> ShapeRef>> {
        script! { bind leader.y = leader.x; let recall = || leader; return shared(recall); }
    }
    fn shared(recall: impl Fn() -> ShapeRef + 'static) -> Rc<dyn Fn() -> ShapeRef> {
        Rc::new(recall)
    }
    fn removed() -> Script<ShapeRef> {
        script! { let leader = rect { x: 7 }; remove leader; return leader; }
    }
    let story = animation! {
        let (on_canvas, restored, by_replay, by_property) = (rect {}, rect {}, rect {}, rect {});
        let (scripts, closures) = ([], []);
        { let leader = play removed(); play lead(leader, on_canvas); }
        { let leader = play removed(); play lead(leader, restored); remove restored; }
        { let leader = play removed(); scripts.push(lead(leader, by_replay)); play scripts[0]; unbind by_replay.x; }
        { let leader = play removed(); by_property.neighbours = [leader]; remove by_property; }
        { let leader = play removed(); let recall = play remembered(leader); closures.push(recall); }
        wait 11s;
        add restored;
        by_replay.x = 0;
        play scripts[0];
        let recalled = closures[0]();
        let read = [on_canvas.x, restored.x, by_replay.x, by_property.neighbours[0].x, recalled.x];
    };
    assert_eq!(finished(&story).get::<Vec<f64>>("read"), [7.0; 5]);
}

#[test]
fn a_handle_that_a_bind_has_given_up_is_not_counted_for_it() {
    type Once = RefCell<Option<ShapeRef>>;
    fn spend(once: &Once) -> f64 {
        once.take();
        0.0
    }
    fn spender(thing: ShapeRef, held: ShapeRef) -> Command {
        let once = Once::new(Some(held));
        script! { bind thing.x = spend(&once); }
    }
    let story = animation! {
        let named = rect { x: 7 };
        { let thing = rect {}; play spender(thing, named); remove thing; }
        remove named;
        wait 11s;
        let x = named.x;
    };
    assert_eq!(finished(&story).number("x"), 7.0);
}

#[test]
fn what_a_lasting_removed_shape_holds_is_not_cloned_for_each_batch_of_removals() {
    static CLONES: AtomicUsize = AtomicUsize::new(0);
    struct Large(Vec<u8>);
    impl Clone for Large {
        fn clone(&self) -> Self {
            CLONES.fetch_add(1, Ordering::Relaxed);
            Self(self.0.clone())
        }
    }
    fn large() -> Large {
        Large(vec![0; 9])
    }
    let clones_during = |removals: f64| {
        let story = animation! {
            let lasting = rect {};
            { let held = large(); bind lasting.x = time; }
            remove lasting;
            repeat removals { let spark = circle {}; remove spark; }
        };
        finished(&story);
        CLONES.swap(0, Ordering::Relaxed)
    };
    assert_eq!(clones_during(1000.0), clones_during(4000.0));
}

#[test]
fn a_macro_can_return_from_the_value_of_a_scripts_bind() {
    macro_rules! or_zero {
        ($maybe:expr) => {
            match $maybe {
                Some(value) => value,
                None => return 0.0,
            }
        };
    }
    fn place(thing: ShapeRef, maybe: Option<f64>) -> Command {
        script! { bind thing.x = 1 + or_zero!(maybe); }
    }
    let story = animation! {
        let (one, other) = (rect {}, rect {});
        play place(one, Some(4.0));
        play place(other, None);
        let xs = [one.x, other.x];
    };
    assert_eq!(finished(&story).get::<Vec<f64>>("xs"), [5.0, 0.0]);
}

//! A game that plays itself for ever, with scenes, sounds, tiles, a character, rigid bodies and joints.

use anim_core::effects;
use anim_core::prelude::*;

const LEVEL: &str = "
    #                  #
    #                  #
    #   ###      ###   #
    #                  #
    #        ##        #
    #                  #
    ####################";

pub fn story() -> Animation {
    animation! {
        canvas { size: (320, 180) }
        let (levels, sounds) = (0, 0);
        add sound { source: noise(3s), looped: true, volume: 0.1 };
        repeat {
            levels += 1;
            scene format!("Title {levels}") {
                let menu = group { layout: Layout::Column, pos: canvas.center, anchor: Anchor::Center };
                let title = text { parent: menu, text: format!("Level {levels}"), shadow: GRAY, shadow_blur: 2 };
                add math { parent: menu, tex: format!(r"\frac{{{sounds}}}{{{levels}}}") };
                play effects::type_on(title, 1s);
            }
            scene "Level" {
                let tiles = Pixels::from_fn(16, 16, |x, y| hsl(levels * 10 + x * y, 0.5, 0.5));
                let map = grid { cells: Cells::from_legend(LEVEL, " #"), source: tiles, solid: [1], pos: canvas.center };
                let hero = rect { size: (8, 12), pos: (60, 100), acceleration: (0, 900) };
                let (crates, score) = (group { gravity: (0, 600) }, text { pos: (40, 16) });
                bind score.text = format!("{sounds}");
                bind hero.velocity.x = 90 * sin(time);
                every 700ms { if hero.grounded { hero.velocity.y = -300; } }
                every 400ms {
                    let thing = rect { parent: crates, size: (9, 9), pos: (random(30, 290), 30), spin: 3 };
                    temporary thing;
                    if random(0, 1) < 0.2 { add joint { link: Link::Spring, body: thing, to: (160, 0) }; }
                    wait 4s;
                }
                on thing in crates hits [map, hero] {
                    sounds += 1;
                    add sound { source: tone(random(200, 900), 80ms), pan: thing.x / 160 - 1 };
                    play effects::pulse(thing, 200ms);
                }
                every 3s { map.cells[random_int(1, 19), 4] = random_int(0, 2); }
                together {
                    move hero against [map, edge];
                    simulate crates against [map, hero];
                } paused while time % 13 < 1 for 20s;
            }
        }
    }
}

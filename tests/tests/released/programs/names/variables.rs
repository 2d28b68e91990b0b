//! Variables with the names of later words, also where those words will stand.

use anim_core::prelude::*;

pub fn story() -> Animation {
    animation! {
        let (scene, cue, unbind, simulate, paused, clicks, types, keyboard) = (1, 2, 3, 4, 5, 6, 7, 8);
        let (against, shuffled, pick, log2, log10, asin, acos, sign) = (9, 10, 11, 12, 13, 14, 15, 16);
        let (remap, axis, svg, view, math, code, axes, brace) = (17, 18, 19, 20, 21, 22, 23, 24);
        let (sector, joint, sound, raycast, tone, noise, fade_in, fade_out) = (25, 26, 27, 28, 29, 30, 31, 32);
        let (grow, pulse, flash, shake, follow, trail, friction, part) = (33, 34, 35, 36, 37, 38, 39, 40);
        let (parts, nearest, properties, effects) = (41, 42, 43, 44);
        scene += effects; cue += scene; unbind += cue; simulate += unbind; paused += simulate;
        clicks += paused; types += clicks; keyboard += types; against += keyboard;
        shuffled += against; pick += shuffled; log2 += pick; log10 += log2; asin += log10;
        acos += asin; sign += acos; remap += sign; axis += remap; svg += axis; view += svg;
        math += view; code += math; axes += code; brace += axes; sector += brace; joint += sector;
        sound += joint; raycast += sound; tone += raycast; noise += tone; fade_in += noise;
        fade_out += fade_in; grow += fade_out; pulse += grow; flash += pulse; shake += flash;
        follow += shake; trail += follow; friction += trail; part += friction; parts += part;
        nearest += parts; properties += nearest; effects += properties;
        let play = 3;
        let sum = play + play * scene - play;
    }
}

pub fn in_commands() -> Animation {
    let (keyboard, clicks, types) = (2, 3.5, "typed");
    animation! {
        let (paused, view, axes, sound, math, code) = (false, true, [1, 2], 2, 0.1, 1);
        let scene = group { pos: (100, 100) };
        let simulate = circle { parent: scene, velocity: (60, 0) };
        let against = rect { pos: (150, 100) };
        let (cue, unbind) = ([0], (0, 0));
        scene.opacity = 0.5;
        simulate.radius += keyboard;
        cue.push(clicks);
        cue[0] = types.len();
        unbind.x = 4;

        if view { cue.push(1); }
        for axis in axes { cue.push(axis); }
        repeat sound { cue.push(sound); }
        match code { 1 => cue.push(10), _ => {} }
        every math { code += 1; }
        on paused { cue.push(time); }
        { wait 100ms; }
        paused = true;
        while paused { wait 100ms; paused = false; }
        wait until !paused;
        while code < 4 { wait math; }
        move simulate until simulate hits against || paused;
        move against for math;
        tween scene.opacity to 1 over math;
        tween scene { x: 120 } over math;
        let parts = (5, 5);
        jump scene by parts;
        remove scene;
        add scene;
    }
}

pub fn called_with_literals() -> Animation {
    fn scene(number: u8) -> u8 { number + 1 }
    fn simulate(words: &str) -> usize { words.len() }
    fn cue() -> u8 { 7 }
    fn unbind(_: ShapeRef) {}
    fn sound(hertz: f64) -> Command { script! { wait 44 / hertz; } }
    fn view(at: Vec2) -> Command { script! { add circle { pos: at }; } }

    animation! {
        let dot = circle {};
        bind dot.x = time * 100;
        scene(1);
        simulate("world");
        cue();
        unbind(dot);
        play sound(440);
        play view((50, 60));
        let results = [scene(1), simulate("world"), cue()];
    }
}

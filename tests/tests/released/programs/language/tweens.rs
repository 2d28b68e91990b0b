//! Easings, drivers, colours and morphs.

use anim_core::prelude::*;

pub const EASES: [Ease; 31] = {
    use Ease::*;
    [
        Linear, InSine, OutSine, InOutSine, InQuad, OutQuad, InOutQuad, InCubic, OutCubic, InOutCubic,
        InQuart, OutQuart, InOutQuart, InQuint, OutQuint, InOutQuint, InExpo, OutExpo, InOutExpo,
        InCirc, OutCirc, InOutCirc, InBack, OutBack, InOutBack, InElastic, OutElastic, InOutElastic,
        InBounce, OutBounce, InOutBounce,
    ]
};

pub fn easings() -> Animation {
    let mut eases = EASES.to_vec();
    eases.extend([Ease::bezier(0.2, -0.3, 0.6, 1.4), Ease::spring(0.5), Ease::steps(4)]);
    animation! {
        let values = [0; 34];
        together for i in 0..34 { tween values[i] to 100 over 500ms ease eases[i]; }
    }
}

pub fn drivers() -> Animation {
    animation! {
        let (number, point) = (0, (0, 0));
        let leader = circle { pos: (50, 50), velocity: (100, 0) };
        let follower = rect {};
        bind follower.pos = leader.pos + point;
        bind follower.rotation = number;
        meanwhile move leader;
        meanwhile tween point to (20, 40) over 1s;
        tween leader.y to 200 over 330ms;
        together {
            tween number to 1 over 500ms ease Ease::Linear;
            { wait 210ms; tween number to -1 over 100ms; }
            tween leader.x to 300 over 250ms;
        }
        follower.x = 10;
        meanwhile tween leader.radius to 50 over 1s;
        wait 200ms;
        leader.radius = 5;
        remove follower;
        tween point.y to 0 over 200ms;
        add follower;
        tween number to 5 over 1s for 300ms;
    }
}

pub fn colors() -> Animation {
    animation! {
        canvas { size: (120, 40) }
        let color = RED;
        let dot = circle { pos: (20, 20), fill: TOMATO, stroke: TEAL };
        let bar = rect { size: (60, 20), pos: (80, 20), fill: Gradient::linear((-30, 0), (30, 0), [RED, BLUE]) };
        together {
            tween color to BLUE.with_alpha(0.5) over 500ms;
            tween dot { fill: SEAGREEN, stroke: GOLD } over 500ms;
            tween bar.fill to Gradient::linear((-30, 0), (30, 0), [GREEN, ORANGE]) over 500ms;
        }
    }
}

pub fn morphs() -> Animation {
    animation! {
        canvas { size: (300, 100) }
        let a = rect { size: (50, 50), pos: (40, 50), fill: TEAL };
        let b = polygon { points: star(5, 40, 16), pos: (60, 50), fill: TEAL };
        let pair = group { pos: (240, 50) };
        add circle { parent: pair, radius: 25, fill: RED };
        let cells = grid { cells: Cells::from_art("#.#\n.#."), pos: (250, 50) };
        together {
            morph a into b over 1s ease Ease::Linear;
            morph pair into cells over 1s;
            {
                let before = text { text: "x = 1", pos: (150, 50) };
                let after = text { text: "y + 2", pos: (150, 50) };
                morph before into after over 1s;
            }
        }
    }
}

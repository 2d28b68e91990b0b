//! From `docs/language.md`.

use anim_core::prelude::*;

#[derive(Clone)]
struct Walker { col: i32, trail: Vec<i32> }

impl Walker {
    fn step(&mut self, by: i32) {
        self.trail.push(self.col);
        self.col += by;
    }
}

pub fn story() -> Animation {
    let stride = 2;
    let story = animation! {
        let walker = Walker { col: 0, trail: [] };
        let dot = circle { y: 240 };
        while walker.col < 10 {
            walker.step(stride);
            tween dot.x to walker.col * 50 over 200ms;
        }
    };
    story
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let points = [(3, 4)];
        points.sort();
        //     ^^^^ E0277 Vec2
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let points = [(1, 1)];
        for point in &mut points { point.x += 1; }
    };
}

use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let points = [(1, 1)];
        for point in &mut points { point.x += 1; }
        //           ^^^^^^^^^^^ values are copied, so `&mut` only works as the argument of a call; change the variable itself, as in `list[i] += 1;`
    };
}

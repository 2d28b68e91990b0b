use anim_core::prelude::*;

fn main() {
    let _story = animation! {
        let ball = circle { radius: 10 };
        tween ball.visible to false over 1s;
        //    ^^^^^^^^^^^^ only numbers, vectors, colours, matrices and outlines can be tweened; change this at once with `ball.visible = …;`
    };
}

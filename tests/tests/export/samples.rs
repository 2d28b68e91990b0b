use anim_core::prelude::*;

/// For 1 s, a red square that is 10 wide has its left side at 60 pixels for each second gone.
pub fn slide(rate: u32, paper: Color) -> Animation {
    animation! {
        canvas { size: (80, 30), fps: rate, background: paper }
        let square = rect { size: (10, 10), pos: (5, 15), fill: RED, velocity: (60, 0) };
        move square for 1s;
    }
}

/// The left side of the square in a picture of [`slide`].
pub fn square_in(picture: &image::RgbaImage) -> u32 {
    let is_red = |x: &u32| picture.get_pixel(*x, picture.height() / 2).0 == [255, 0, 0, 255];
    (0..picture.width()).find(is_red).expect("there is no square")
}

/// Smooth edges and translucent shapes that move, overlap, stand still and vanish. 50 fps.
pub fn juggle(paper: Color) -> Animation {
    animation! {
        canvas { size: (61, 45), fps: 50, background: paper }
        let post = rect { size: (6, 30), pos: (30, 22), fill: GREEN };
        let ball = circle { radius: 6, pos: (4, 10), fill: BLUE, velocity: (170, 80) };
        let veil = rect { size: (12, 8), pos: (50, 8), fill: RED, opacity: 0.75 };
        move ball for 300ms;
        wait 100ms;
        remove veil;
        wait 40ms;
        remove ball;
        remove post;
        wait 40ms;
        add circle { radius: 4, pos: (10, 35), fill: ORANGE };
    }
}

pub fn endless() -> Animation {
    animation! {
        canvas { size: (16, 16), fps: 10 }
        wait forever;
    }
}

//! Runs the demos' own files.

mod breakout_game;
mod by_hand;
mod gallery;
mod samples;
mod tetris;

macro_rules! demos {
    ($($name:ident $path:literal)*) => {
        $(
            #[expect(dead_code, reason = "nothing calls its `main`")]
            #[path = $path]
            pub mod $name;
        )*
    };
}

#[path = "../../../demos/examples"]
mod demo {
    demos! {
        bar_race "bar_race.rs"
        breakout "breakout.rs"
        breakout_game "breakout_game.rs"
        drop_and_slide "drop_and_slide.rs"
        fireworks "fireworks.rs"
        fractal_tree "fractal_tree.rs"
        gas "gas.rs"
        pendulum "pendulum.rs"
        pythagoras "pythagoras.rs"
        random_jumps "random_jumps.rs"
        spinner "spinner.rs"
        tetris "tetris.rs"
        wall_bounce "wall_bounce.rs"
    }
}

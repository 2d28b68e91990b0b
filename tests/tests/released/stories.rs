//! The programs that give an `Animation`, held to their traces and frames.

use std::fs;

use anim_core::{Animation, Export, Recording, Renderer, RunOptions};
use tempfile::TempDir;

use crate::expected::{Differences, ROOT};
use crate::programs::{api, demos, language, manual, names};
use crate::{pictures, trace};

struct Case {
    story: Animation,
    options: RunOptions,
    seconds: f64,
    /// The moment and the scale of a picture that is kept whole.
    picture: Option<(f64, f64)>,
}

fn play(story: Animation) -> Case {
    Case { story, options: RunOptions::new(), seconds: 30.0, picture: None }
}

impl Case {
    fn seconds(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    fn input(self, file: &str) -> Self {
        let recording = Recording::load(format!("{ROOT}/programs/files/{file}")).unwrap();
        Self { options: self.options.input(recording), ..self }
    }

    fn fps(self, fps: u32) -> Self {
        Self { options: self.options.fps(fps), ..self }
    }

    fn picture(self, at: f64, scale: f64) -> Self {
        Self { picture: Some((at, scale)), ..self }
    }

    fn hold(self, name: &str) {
        let (folder, mut differences) = (TempDir::new().unwrap(), Differences::default());
        let [jsonl, png] = ["run.jsonl", "frame.png"].map(|file| folder.path().join(file));
        let export = || Export::new(&self.story).options(self.options.clone());
        let frames = export().duration(self.seconds).save(&jsonl).unwrap().frames();
        let mut summary = trace::summarize(&fs::read_to_string(jsonl).unwrap());
        summary.insert("(pixels)".into(), self.checksums_of_pixels(frames as usize));
        trace::compare(name, summary, &mut differences);
        if let Some((at, scale)) = self.picture {
            export().at(at).scale(scale).save(&png).unwrap();
            pictures::compare(name, &png, &mut differences);
        }
        differences.assert_none();
    }

    /// They cover the shapes that have no name, and so no trace.
    fn checksums_of_pixels(&self, frames: usize) -> String {
        let (mut run, mut renderer) =
            (self.story.start_with(&self.options).unwrap(), Renderer::new());
        let entries = trace::samples(frames).into_iter().map(|frame| {
            while run.frame() < frame as u64 && run.step().unwrap() {}
            format!("{frame}={}", trace::checksum(renderer.draw(run.scene()).to_rgba()))
        });
        entries.collect::<Vec<_>>().join("\t")
    }
}

macro_rules! cases {
    ($($name:ident: $case:expr;)*) => {
        $(
            #[test]
            fn $name() {
                $case.hold(stringify!($name));
            }
        )*
    };
}

cases! {
    demo_bar_race: play(demos::bar_race::story()).picture(4.0, 0.4);
    demo_breakout: play(demos::breakout::story()).picture(10.0, 1.0);
    demo_breakout_game: play(demos::breakout_game::story())
        .input("breakout_game.input").seconds(10.0).picture(1.5, 0.4);
    demo_drop_and_slide: play(demos::drop_and_slide::story());
    demo_fireworks: play(demos::fireworks::story()).seconds(4.0).picture(2.0, 0.3);
    demo_fractal_tree: play(demos::fractal_tree::story()).picture(3.0, 0.25);
    demo_gas: play(demos::gas::story()).seconds(1.0);
    demo_pendulum: play(demos::pendulum::story()).picture(5.0, 0.4);
    demo_pythagoras: play(demos::pythagoras::story()).picture(7.4, 0.4);
    demo_random_jumps: play(demos::random_jumps::story());
    demo_spinner: play(demos::spinner::story()).seconds(2.0).picture(0.5, 0.5);
    demo_tetris: play(demos::tetris::story()).input("tetris.input").seconds(9.0).picture(8.0, 0.4);
    demo_wall_bounce: play(demos::wall_bounce::story());

    manual_as_data: play(manual::as_data::story());
    manual_canvas: play(manual::canvas::story());
    manual_commands: play(manual::commands::story());
    manual_conditions: play(manual::conditions::story()).seconds(5.0);
    manual_expressions: play(manual::expressions::story());
    manual_following: play(manual::following::story()).picture(1.0, 0.4);
    manual_functions: play(manual::functions::story());
    manual_motion: play(manual::motion::story());
    manual_rust_inside: play(manual::rust_inside::story());
    manual_scoreboard: play(manual::scoreboard::story());
    manual_several_things: play(manual::several_things::story()).picture(0.7, 0.4);
    manual_shapes: play(manual::shapes::story()).picture(1.0, 0.4);
    manual_squash: play(manual::squash::story()).input("game.txt").seconds(8.0);
    manual_steering: play(manual::steering::story()).input("game.txt");

    shapes_defaults: play(language::shapes::defaults()).picture(0.0, 1.0);
    shapes_styled: play(language::shapes::styled()).picture(0.3, 1.0);
    tweens_colors: play(language::tweens::colors()).picture(0.25, 1.0);
    tweens_drivers: play(language::tweens::drivers());
    tweens_easings: play(language::tweens::easings());
    tweens_morphs: play(language::tweens::morphs()).picture(0.5, 1.0);
    flow_expressions: play(language::flow::expressions());
    flow_input: play(language::flow::input()).input("game.txt");
    flow_tasks: play(language::flow::tasks());
    flow_tasks_at_7_fps: play(language::flow::tasks()).fps(7);
    contacts_bounces: play(language::contacts::bounces());
    contacts_pairs: play(language::contacts::pairs());
    contacts_pairs_at_7_fps: play(language::contacts::pairs()).fps(7);
    contacts_states: play(language::contacts::states());
    by_hand: play(api::by_hand::story()).input("game.txt");

    names_fields: play(names::fields::story());
    names_functions: play(names::functions::story());
    names_methods: play(names::methods::story());
    names_variables: play(names::variables::story());
    names_in_commands: play(names::variables::in_commands());
    names_called_with_literals: play(names::variables::called_with_literals());
}

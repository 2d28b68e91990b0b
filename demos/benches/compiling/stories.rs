//! Long programs, each in one block, as an explainer is written.

pub struct Story {
    pub name: &'static str,
    /// Rust items, and the statements of `main` before the story.
    items: &'static str,
    locals: &'static str,
    /// Five lines.
    step: fn(usize) -> String,
}

pub const STORIES: [Story; 2] = [
    Story { name: "shapes and tweens", items: "", locals: "", step: caption },
    Story {
        name: "Rust's locals, structs and lists",
        items: "#[derive(Clone)] struct Tally { hits: u32, at: Vec2 }",
        locals: "let (pace, names) = (0.1, vec![\"one\", \"two\"]);",
        step: tally,
    },
];

fn caption(n: usize) -> String {
    let (size, left) = (4 + n % 7, n * 3 % 640);
    format!(
        "let mark{n} = circle {{ radius: {size}, pos: ({left}, 200), fill: CORAL }};
let note{n} = text {{ text: format!(\"note {{}}\", {n}), pos: mark{n}.pos - (0, 25) }};
tween mark{n}.y to note{n}.y + 60 over 150ms;
tween note{n} {{ x: mark{n}.x, opacity: 0.2 }} over 150ms;
remove mark{n};
"
    )
}

fn tally(n: usize) -> String {
    format!(
        "let tally{n} = Tally {{ hits: {n}, at: canvas.center }};
let notes{n} = [text {{ text: names[{n} % 2], pos: tally{n}.at }}];
tally{n}.hits += notes{n}.len();
tween notes{n}[0].x to sin(tally{n}.hits) * 50 over pace;
if tally{n}.hits > 9 {{ remove notes{n}[0]; }}
"
    )
}

impl Story {
    /// A `main.rs`. Each `version` differs from the others in one number, in the middle of the story.
    pub fn program(&self, lines: usize, version: usize) -> String {
        let Self { items, locals, step, .. } = self;
        let [first, second] =
            [0..lines / 10, lines / 10..lines / 5].map(|half| half.map(step).collect::<String>());
        format!(
            "use anim_core::prelude::*;
{items}
fn main() -> std::process::ExitCode {{
{locals}
animation! {{
{first}wait {version}ms;
{second}}}.main()
}}
"
        )
    }
}

//! What can be told of the compiler without rustc. `tests/tests/slips` has the errors as users see them.

use proc_macro2::{Group, TokenStream, TokenTree};

use crate::analysis::{Analysis, analyse};
use crate::mistakes::Mistakes;
use crate::parse::{Cursor, keyword};
use crate::schema::Schema;
use crate::{Form, compile};

/// Has a type, a kind and properties that the core does not.
const SCHEMA: &str = r#"
    types {
        Number(f64) "a number";
        /// A doc comment.
        Cap(Cap) "a value such as `Cap::Round`";
        Caps(Vec<Cap>) "a list of caps";
    }
    kinds {
        Circle circle;
        Text text { anything ; at, all }
        /// A doc comment.
        Group group;
        OpenArc open_arc {}
    }
    properties {
        Pos POS pos: Vec2, of [all camera] { anything }
        X X x: f64, of [all camera] {}
        Y Y y: f64, of [all camera] {}
        Fill FILL fill: Paint, of [all] {}
        Velocity VELOCITY velocity: Vec2, of [all camera] {}
        Value VALUE value: f64, of [all] {}
        Radius RADIUS radius: f64, of [circle] reads [open_arc] {}
        Text TEXT text: String, of [text] {}
        /// A doc comment.
        EndCap LINE_CAP cap: Cap, of [open_arc] {}
        Caps CAPS caps: Vec<Cap>, of [open_arc] {}
        Asleep ASLEEP asleep: bool, of [] reads [all] {}
    }
"#;

const STORY: &str = r##"
    canvas { size: (480, 360), background: hex("#10131a"), seed: 7 }
    let bricks = group {};
    let (w, h) = canvas.size;
    let xs: Vec<u8> = [1, 2, 3];
    for (i, name) in NAMES.iter().enumerate() { add text { text: format!("{name:>w$} {}", i + 1), pos: (i * 5, -2) }; }
    let ball = circle { radius: 7, velocity: (140, -260).rotate(90deg) };
    on a in bricks hits b in [bricks, ball] && a.value > 1 || pressed(Key::J) { bounce a, b; remove b; xs.push(cells[1, 2] as u8); } wait 1s;
    every 250ms { match kind { Kind::A { n } if n > 2 => stop, 0 | 1 => { jump ball by (1, 0); } _ => {} } } for 3s; wait 1s;
    meanwhile repeat { tween ball { x: 5, fill: RED } over 1s ease Ease::steps(3); morph a into b over 1s; break; } wait 1s;
    bind ball.y = if ball touches edge.top { 1 } else { let k = xs.iter().map(|x: &u8| *x).sum(); k };
    stagger 40ms for n in 0..=4 { play pulse(&mut xs, vec![0; n], matches!(n, 2..4)); }
    race { let score = 0; wait until t.0.1 >= 3; together { move ball; while let Some(x) = xs.pop() { score += x; } } }
    while c { if a { wait 1s; } else if !b { wait forever; } else { continue; } }
    move ball until ball hits edge.top;
"##;

fn tokens(text: &str) -> TokenStream {
    text.parse().unwrap()
}

fn expanded(story: impl IntoIterator<Item = TokenTree>) -> TokenStream {
    let input = tokens(SCHEMA).into_iter().chain(tokens("anim_core")).chain(story);
    compile(input.collect(), Form::Animation)
}

/// With those that a user's own property would excuse.
fn errors_of(story: &str) -> Vec<String> {
    let schema = Schema::take_from(&mut tokens(SCHEMA).into_iter()).unwrap();
    let Analysis { mistakes, names, .. } = analyse(&tokens(story), Form::Animation, &schema);
    let doubted = names.doubts.into_iter().map(|doubt| doubt.mistake);
    mistakes.into_iter().chain(doubted).map(|mistake| mistake.message()).collect()
}

/// Damages each statement of [`STORY`] in every way that `damage` gives.
fn assert_each_is_refused_or_understood(damage: &dyn Fn(&[TokenTree]) -> Vec<Vec<TokenTree>>) {
    let text = |tokens: &[TokenTree]| TokenStream::from_iter(tokens.to_vec()).to_string();
    let bare = |tokens: &[TokenTree]| text(tokens).replace([' ', ';', ','], "");
    for statement in statements() {
        let sound = expanded(statement.clone()).to_string();
        assert!(!sound.contains("compile_error"), "{sound}");
        for damaged in variants(&statement, damage) {
            let (story, output) = (text(&damaged), expanded(damaged.clone()));
            if output.to_string().contains("compile_error") {
                continue;
            }
            let is_noticed = output.to_string() != sound || bare(&damaged) == bare(&statement);
            assert!(is_noticed, "a token is ignored in: {story}");
            // Patterns and types pass through unread, for rustc to refuse.
            let has_rust =
                ["let", "enumerate", "match", " as "].iter().any(|it| story.contains(it));
            assert!(has_rust || syn::parse2::<syn::Block>(output).is_ok(), "no Rust from: {story}");
        }
    }
}

#[test]
fn a_sound_story_becomes_rust_with_no_error() {
    assert_eq!(errors_of(STORY), [""; 0]);
}

#[test]
fn all_mistakes_show_at_once() {
    let story = "wait 2; remvoe ball; let ball = circle { radius: true }; break; let;";
    assert_eq!(errors_of(story).len(), 5);
}

#[test]
fn kinds_properties_and_types_follow_from_the_schema() {
    let story = "add open_arc { cap: Cap::Round, caps: [Cap::Butt] };";
    let output = expanded(tokens(story)).to_string().replace(' ', "");
    assert_eq!(errors_of(story), [""; 0]);
    for part in ["Kind::OpenArc", "names::cap>", "names::caps>"] {
        assert!(output.contains(part), "no `{part}` in {output}");
    }
    for (story, error) in [
        (
            "add open_ark {};",
            "there is no kind of shape called `open_ark`; did you mean `open_arc`?",
        ),
        ("add open_arc { cup: c };", "an open_arc has no `cup`; did you mean `cap`?"),
        (
            "add open_arc { cap: 1 };",
            "`cap` takes a value such as `Cap::Round`, but this is a number",
        ),
        ("add open_arc { caps: 1 };", "`caps` takes a list of caps, but this is a number"),
        ("add open_arc { radius: 1 };", "`radius` can only be read"),
        ("let s = circle {}; s = t; s.asleep = true;", "`asleep` can only be read"),
        (
            "add circle { cap: c };",
            "a circle has no `cap`; besides `pos`, `fill` and the rest that all shapes have, it has `radius`",
        ),
    ] {
        assert_eq!(errors_of(story), [error]);
    }
}

#[test]
fn a_damaged_schema_is_an_error() {
    let input = tokens(&SCHEMA.replace("of [text]", "[text]"));
    assert!(compile(input, Form::Script).to_string().contains("needs `of [kinds]`"));
}

#[test]
fn a_new_command_word_takes_nothing_from_programs_that_work() {
    let schema = Schema::take_from(&mut tokens(SCHEMA).into_iter()).unwrap();
    let counts = |statement: &str| {
        let mistakes = Mistakes::default();
        let cursor = Cursor::new(tokens(statement), &schema, &mistakes);
        keyword::counts(&cursor.ident_at(0).unwrap().to_string(), &cursor)
    };
    for command in ["simulate boxes;", "scene \"Name\" {}", "cue;", "return (1, 2);", "wait (t);"] {
        assert!(counts(command), "{command}");
    }
    let own =
        ["scene(1);", "scene[0](1);", "scene!(1);", "scene = 1;", "scene.f();", "scene::f();"];
    for statement in own.into_iter().chain(["wait = 1;", "wait[0] += 1;"]) {
        assert!(!counts(statement), "{statement}");
    }
}

#[test]
fn no_two_commands_share_a_word() {
    assert!(crate::command::keywords().is_sorted_by(|a, b| a < b));
}

/// Every way to apply `change` to one bracket, at any depth.
fn variants(
    tokens: &[TokenTree],
    change: &dyn Fn(&[TokenTree]) -> Vec<Vec<TokenTree>>,
) -> Vec<Vec<TokenTree>> {
    let mut all = change(tokens);
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        for inside in variants(&group.stream().into_iter().collect::<Vec<_>>(), change) {
            let mut changed = tokens.to_vec();
            changed[index] = Group::new(group.delimiter(), inside.into_iter().collect()).into();
            all.push(changed);
        }
    }
    all
}

fn statements() -> impl Iterator<Item = Vec<TokenTree>> {
    STORY.lines().map(|line| line.parse::<TokenStream>().unwrap().into_iter().collect())
}

#[test]
fn input_that_is_cut_off_or_lacks_a_token_is_refused_or_understood() {
    let change = |tokens: &[TokenTree]| {
        let at = |index: usize| {
            [tokens[..index].to_vec(), [&tokens[..index], &tokens[index + 1..]].concat()]
        };
        (0..tokens.len()).flat_map(at).collect()
    };
    assert_each_is_refused_or_understood(&change);
}

#[test]
fn input_with_a_stray_token_is_refused_or_understood() {
    let strays: Vec<TokenTree> =
        r#"in for until hits let r#if _ = . , ; : | # < 1e999 1.0.0 "{" "{é:w$}" 'a () [] {}"#
            .parse::<TokenStream>()
            .unwrap()
            .into_iter()
            .collect();
    let change = |tokens: &[TokenTree]| {
        let with = |index: usize, stray: &TokenTree| {
            [&tokens[..index], std::slice::from_ref(stray), &tokens[index..]].concat()
        };
        (0..=tokens.len())
            .flat_map(|index| {
                strays.iter().skip(index % 3).step_by(3).map(move |stray| with(index, stray))
            })
            .collect()
    };
    assert_each_is_refused_or_understood(&change);
}

#[test]
fn endless_nesting_is_refused_before_the_stack_overflows() {
    const HALF_OF_RUSTCS_STACK: usize = 4 << 20;
    let within = |open: &str, close: &str| open.repeat(300) + "1" + &close.repeat(300) + "; wait";
    let stories = [
        "let x = 1".to_owned() + &" + 1".repeat(5000),
        "let x = ".to_owned() + &"-".repeat(5000),
        "meanwhile ".repeat(5000),
        "let x = ".to_owned() + &within("f(", ")"),
        "let x = ".to_owned() + &within("[", "]"),
        within("if true {", "}"),
        within("for i in 0..1 {", "}"),
    ];
    let refuse = |story: String| {
        assert!(expanded(tokens(&(story + " 1;"))).to_string().contains("nested too deeply"));
    };
    let thread = std::thread::Builder::new().stack_size(HALF_OF_RUSTCS_STACK);
    thread.spawn(move || stories.into_iter().for_each(refuse)).unwrap().join().unwrap();
}

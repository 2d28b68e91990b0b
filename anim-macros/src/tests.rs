//! Whatever it is given, the compiler must end without a panic, and must write balanced Rust.

use proc_macro2::{Group, TokenStream, TokenTree};

use super::{Form, compile};

const STORY: &str = r##"
    canvas { size: (480, 360), background: hex("#10131a"), seed: 7 }
    let bricks = group {};
    let (w, h) = canvas.size;
    let xs: Vec<u8> = [1, 2, 3];
    for (i, name) in NAMES.iter().enumerate() { add text { text: format!("{name:>w$} {}", i + 1), pos: (i * 5, -2) }; }
    let ball = circle { radius: 7, velocity: (140, -260).rotate(90deg) };
    on a in bricks hits b in [bricks, ball] && a.value > 1 || pressed(Key::J) { bounce a, b; remove b; xs.push(cells[1, 2] as u8); }
    every 250ms { match kind { Kind::A { n } if n > 2 => stop, 0 | 1 => { jump ball by (1, 0); } _ => {} } } for 3s;
    meanwhile repeat { tween ball { x: 5, fill: RED } over 1s ease Ease::steps(3); morph a into b over 1s; break; }
    bind ball.y = if ball touches edge.top { 1 } else { let k = xs.iter().map(|x: &u8| *x).sum(); k };
    stagger 40ms for n in 0..=4 { play pulse(&mut xs, vec![0; n], matches!(n, 2..4)); }
    race { wait until t.0.1 >= 3; together { move ball; while let Some(x) = xs.pop() { score += x; } } }
    if a { wait 1s; } else if !b { wait forever; } else { continue; }
    move ball until ball hits edge.top;
"##;

fn assert_compiles(story: impl IntoIterator<Item = TokenTree>) {
    let input: TokenStream = quote::quote!(anim_core).into_iter().chain(story).collect();
    assert!(!compile(input, Form::Animation).is_empty());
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
fn input_that_is_cut_off_or_lacks_a_token_never_panics() {
    let change = |tokens: &[TokenTree]| {
        let at = |index: usize| {
            [tokens[..index].to_vec(), [&tokens[..index], &tokens[index + 1..]].concat()]
        };
        (0..tokens.len()).flat_map(at).collect()
    };
    statements().flat_map(|statement| variants(&statement, &change)).for_each(assert_compiles);
}

#[test]
fn input_with_a_stray_token_never_panics() {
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
    statements().flat_map(|statement| variants(&statement, &change)).for_each(assert_compiles);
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
        let input: TokenStream = format!("anim_core {story} 1;").parse().unwrap();
        assert!(compile(input, Form::Script).to_string().contains("nested too deeply"));
    };
    let thread = std::thread::Builder::new().stack_size(HALF_OF_RUSTCS_STACK);
    thread.spawn(move || stories.into_iter().for_each(refuse)).unwrap().join().unwrap();
}

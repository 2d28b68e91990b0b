use std::process::Command;

use crate::desk::Desk;
use crate::input::{finish, presses};
use crate::program::{Program, probe};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn colours_are_right_at_each_depth() {
    // Five bits of 8 are out by less than 255 / 31.
    for (depth, error) in [(15, 8), (16, 8), (24, 0), (30, 0)] {
        let desk = Desk::with(&format!("-screen 0 1280x800x{depth}"));
        let _program = Program::start(&desk, probe("tints", ""));
        desk.window().shows(&format!("the canvas at {depth} bits"), |picture| {
            (0..200).flat_map(|y| (0..321).map(move |x| (x, y))).all(|(x, y)| {
                let is_in_rect = (80..120).contains(&x) && (70..130).contains(&y);
                let expected = if is_in_rect { [0, 20, 140, 250] } else { [0, 200, 100, 50] };
                let seen = picture.at(x, y).to_be_bytes();
                seen.into_iter().zip(expected).all(|(seen, own)| seen.abs_diff(own) <= error)
            })
        });
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_display_with_a_palette_is_refused() {
    let desk = Desk::with("-screen 0 1280x800x8");
    let mut program = Program::start(&desk, probe("tints", ""));
    assert_eq!(program.exit_code(), Some(1));
    assert!(program.stderr().contains("8-bit palette"));
}

fn assert_playable(desk: &Desk, command: Command) {
    let program = Program::start(desk, command);
    desk.window();
    desk.xdotool("key j");
    assert_eq!(presses(&finish(desk, program), "J"), 1);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_input_method_that_is_not_running_does_no_harm() {
    let mut command = probe("game", "--record game.input");
    command.env("XMODIFIERS", "@im=ibus");
    assert_playable(&Desk::new(), command);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_server_with_only_an_abstract_socket_is_found() {
    let desk = Desk::with("-screen 0 1280x800x24 -nolisten unix");
    assert_playable(&desk, probe("game", "--record game.input"));
}

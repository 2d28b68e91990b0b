//! A parser with `Flags` flattened into it, as `#[command(flatten)]` does it, and with flags of its
//! own whose names `.main()` takes later.

use anim_core::Flags;
use anim_core::clap::{Args, Command, FromArgMatches, arg, value_parser};
use anim_core::prelude::*;

pub fn main() -> std::process::ExitCode {
    let own = Command::new("own").args([
        arg!(--scene <NUMBER>).value_parser(value_parser!(u8)),
        arg!(--quality <PERCENT>).value_parser(value_parser!(u8)),
        arg!(--embed <WORDS>),
        arg!(--present),
        arg!(--mute),
    ]);
    Flags::augment_args_for_update(own.clone()).debug_assert();
    let matches = Flags::augment_args(own).get_matches();
    let mut flags = Flags::default();
    flags.update_from_arg_matches(&matches).unwrap_or_else(|error| error.exit());

    let numbers: Vec<u8> = ["scene", "quality"].iter().filter_map(|name| matches.get_one(name).copied()).collect();
    let words = matches.get_one::<String>("embed").cloned().unwrap_or_default();
    let switches = vec![matches.get_flag("present"), matches.get_flag("mute")];
    let seed = format!("{:?}", flags.clone().seed());
    flags.run(&animation! {
        let (given, embedded, on_or_off, given_seed) = (numbers, words, switches, seed);
        let luck = random(0, 1);
        wait 100ms;
    })
}

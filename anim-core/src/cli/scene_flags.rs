use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

/// `--scene` and `--present`, which [`Animation::main`](crate::Animation::main) has besides those of
/// [`Flags`](crate::Flags).
///
/// They stand apart so that they clash with no flag of a program's own. Flatten both types into your
/// parser, and join them with [`Flags::with_scenes`](crate::Flags::with_scenes).
#[derive(Clone, Debug, Default)]
pub struct SceneFlags {
    pub(super) scene: Option<String>,
    pub(super) present: bool,
}

impl Args for SceneFlags {
    fn augment_args(command: Command) -> Command {
        let flag = |name| Arg::new(name).long(name).help_heading("Scenes");
        command.args([
            flag("scene")
                .value_name("NAME")
                .help("Play or write only this scene; --at counts from its start"),
            flag("present")
                .action(ArgAction::SetTrue)
                .help("Wait at each cue for Space or →; ← goes back one"),
        ])
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for SceneFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self::default();
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.scene = matches.get_one("scene").cloned().or(self.scene.take());
        self.present |= matches.get_flag("present");
        Ok(())
    }
}

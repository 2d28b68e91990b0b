use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::desk::{Desk, wait_for};
use crate::input::{finish, presses};
use crate::inspector::inspect;
use crate::picture::{LIME, Picture, RED};
use crate::program::{Program, probe};

/// The bars show the taps, the seed and the frame.
const SOURCE: &str = r#"
use anim_core::prelude::*;

fn main() -> std::process::ExitCode {
    animation! {
        canvas { size: (320, 200), background: BLUE, title: "probe", seed: Seed::Fresh }
        let taps = rect { size: (0, 10), anchor: Anchor::TopLeft, fill: RED };
        let clock = rect { pos: (0, 10), size: (0, 10), anchor: Anchor::TopLeft, fill: WHITE };
        for row in 3..9 {
            add rect { pos: (0, row * 10), size: (random_int(1, 300), 10), anchor: Anchor::TopLeft, fill: GRAY };
        }
        let extra = 0;
        bind clock.width = round(time * 60) % 300;
        on pressed(Key::J) { taps.width += 1; }
        wait forever;
    }
    .main()
}
"#;

/// A user's own crate. It stays under `target/`, so that only the first run builds its dependencies.
struct UsersCrate(PathBuf, #[expect(dead_code)] MutexGuard<'static, ()>);

impl UsersCrate {
    fn new() -> Self {
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        static IN_USE: Mutex<()> = Mutex::new(());
        let turn = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let users = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("watched crate"), turn);
        fs::create_dir_all(users.0.join("src")).unwrap();
        let manifest = format!(
            "[package]\nname = 'watched'\nedition = '2024'\n[workspace]\n[profile.dev]\ndebug = false\n\
             [features]\ndefault = ['plain']\nplain = []\nfancy = []\n\
             [dependencies]\nanim-core.path = {:?}\n",
            workspace.join("anim-core")
        );
        fs::write(users.0.join("Cargo.toml"), manifest).unwrap();
        fs::copy(workspace.join("Cargo.lock"), users.0.join("Cargo.lock")).unwrap();
        fs::remove_file(users.0.join("build.rs")).ok();
        users.save(SOURCE);
        assert!(users.cargo("build").status().unwrap().success());
        users
    }

    fn save(&self, source: &str) {
        fs::write(self.0.join("src/main.rs"), source).unwrap();
    }

    fn cargo(&self, action: &str) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command.args([action, "--quiet", "--manifest-path"]).arg(self.0.join("Cargo.toml"));
        command.env("CARGO_TARGET_DIR", self.0.join("target")).env("CARGO_NET_OFFLINE", "true");
        command
    }
}

/// The name of every live process whose command line has this path in it.
fn processes_naming(path: &Path) -> Vec<String> {
    let read =
        |path: PathBuf| String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned();
    let folders = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let marked =
        folders.filter(|folder| read(folder.join("cmdline")).contains(path.to_str().unwrap()));
    marked.map(|folder| read(folder.join("comm")).trim().to_owned()).collect()
}

#[test]
#[ignore = "needs Xvfb and xdotool, and builds a crate"]
fn a_saved_image_is_reloaded_with_no_build_even_after_a_broken_one() {
    let (users, desk) = (UsersCrate::new(), Desk::new());
    let paint = |color| Picture::painted(1, 1, |_, _| color).save(&desk.path("tile.png"));
    let image = r#"add image { source: "tile.png", size: (50, 9), pos: (0, 20), anchor: Anchor::TopLeft };"#;
    users.save(&SOURCE.replace("let extra = 0;", image));
    paint(RED);
    let mut run = users.cargo("run");
    run.args(["--", "--watch"]);
    let program = Program::start(&desk, run);
    desk.window().shows("the image", |picture| picture.at(25, 24) == RED);

    fs::write(desk.path("tile.png"), "half a file").unwrap();
    program.says("waiting for a mend");
    paint(LIME);
    desk.window().shows("the new image", |picture| picture.at(25, 24) == LIME);
    assert!(!program.stderr().contains("building"));
}

#[test]
#[ignore = "needs Xvfb and xdotool, and builds a crate"]
fn a_save_resumes_the_new_version_where_the_old_one_stood() {
    let (users, desk) = (UsersCrate::new(), Desk::new());
    let mut run = users.cargo("run");
    run.args(["--", "--watch", "--record", "game.input"]);
    let mut program = Program::start(&desk, run);
    let window = desk.window();
    desk.xdotool("key j j");
    window.shows("two taps", |picture| picture.length(RED) == 2);

    users.save(&SOURCE.replace("fill: RED", "fill: NO_SUCH_COLOUR"));
    program.says("keeping the old version");
    assert!(program.stderr().contains("NO_SUCH_COLOUR"));
    desk.xdotool("key j");
    window.shows("the old version playing", |picture| picture.length(RED) == 3);

    inspect(&desk, &window);
    desk.xdotool("key space F12");
    program.says("saved watched_");

    users.save(&SOURCE.replace("let extra = 0;", "let none = [1]; let extra = none[7];"));
    program.says("waiting for a mend");
    assert!(program.is_running());

    users.save(&SOURCE.replace("fill: RED", "fill: LIME"));
    let window = desk.window();
    window.shows("the new version", |picture| picture.width == 840 && picture.length(LIME) > 0);
    desk.xdotool("key F12");
    program.says("-2.png");
    let stderr = program.stderr();
    let stills: Vec<_> = stderr.lines().filter_map(|line| line.strip_prefix("saved ")).collect();
    assert_eq!(stills[0].replace(".png", "-2.png"), stills[1]);
    let [old, new] = [0, 1].map(|index| Picture::open(&desk.path(stills[index])));
    let recoloured = |x, y| if old.at(x, y) == RED { LIME } else { old.at(x, y) };
    assert!(new == Picture::painted(320, 200, recoloured));

    // This build outlasts the test's patience, unless it is ended.
    let script = "fn main() { std::thread::sleep(std::time::Duration::from_secs(300)) }";
    fs::write(users.0.join("build.rs"), script).unwrap();
    users.save(SOURCE);
    let building = || processes_naming(&users.0.join("target"));
    wait_for("the build script", || {
        building().iter().any(|name| name.starts_with("build")).then_some(())
    });
    assert_eq!(presses(&finish(&desk, program), "J"), 3);
    wait_for("the build to be gone", || building().is_empty().then_some(()));
}

#[test]
#[ignore = "needs Xvfb and xdotool, and builds a crate"]
fn a_rebuild_keeps_the_features_and_folders() {
    let (users, desk) = (UsersCrate::new(), Desk::new());
    let source = |version: &str| {
        let features = r#"cfg!(feature = "plain"), cfg!(feature = "fancy")"#;
        let report = format!(r#"eprintln!("{version}: {{:?}}", ({features})); animation! {{"#);
        SOURCE.replace("animation! {", &report)
    };
    users.save(&source("old"));
    // The dependencies are built there already. Cargo's files then lie just above the target folder.
    let build_folder = users.0.join("target");
    let cargo_run = |flags: &str| {
        let mut run = users.cargo("run");
        run.env("CARGO_BUILD_BUILD_DIR", &build_folder)
            .arg("--target-dir")
            .arg(build_folder.join("final"));
        run.args(flags.split(' '));
        run
    };
    // The latest build is not always the one that runs.
    for flags in ["--no-default-features --features fancy -- --help", "-- --help"] {
        assert!(cargo_run(flags).output().unwrap().status.success());
    }
    let program =
        Program::start(&desk, cargo_run("--no-default-features --features fancy -- --watch"));
    program.says("save a source file");
    desk.window();
    users.save(&source("new"));
    program.says("watch: reloaded");
    assert!(program.stderr().contains("new: (false, true)"));
}

#[test]
#[ignore = "needs Xvfb and xdotool, and builds a crate"]
fn a_profile_may_name_the_package_with_its_version() {
    let (users, desk) = (UsersCrate::new(), Desk::new());
    let manifest = users.0.join("Cargo.toml");
    let profile = "[profile.dev.package.'watched@0.0.0']\ndebug-assertions = false\n";
    fs::write(&manifest, fs::read_to_string(&manifest).unwrap() + profile).unwrap();
    let mut run = users.cargo("run");
    run.args(["--", "--watch"]);
    let program = Program::start(&desk, run);
    program.says("save a source file");
    desk.window();
    let report = r#"eprintln!("assertions: {}", cfg!(debug_assertions)); animation! {"#;
    users.save(&SOURCE.replace("animation! {", report));
    program.says("watch: reloaded");
    assert!(program.stderr().contains("assertions: false"));
}

#[test]
fn a_program_that_cargo_cannot_rebuild_is_refused() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let moved = folder.path().join("moved");
    fs::hard_link(probe("slide", "").get_program(), &moved).unwrap();
    let output = Command::new(moved).arg("--watch").env_remove("DISPLAY").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cargo run"));
}

//! Makes a test of each story in the manual, and of each picture that follows an example. Stories
//! are the code blocks marked `rs`; rustdoc itself tests the ones marked `rust`.

use std::fmt::Write;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=../README.md\ncargo::rerun-if-changed=../docs");
    let mut pages = vec!["../README.md".into()];
    pages.extend(
        fs::read_dir("../docs")?
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|end| end == "md")),
    );
    let (mut stories, mut doctests, mut drawn) = (String::new(), String::new(), Vec::new());
    for page in pages {
        let text = fs::read_to_string(&page)?;
        let stem = page.file_stem().ok_or("a page has no name")?;
        let name = stem.to_string_lossy().to_lowercase().replace('-', "_");
        writeln!(
            doctests,
            "#[doc = include_str!({:?})]\nmod {name} {{}}",
            fs::canonicalize(&page)?
        )?;
        let mut lines = (1..).zip(text.lines());
        while let Some((number, fence)) =
            lines.find(|(_, line)| line.starts_with("```rs") || line.starts_with("```rust"))
        {
            let code: Vec<&str> =
                lines.by_ref().map(|(_, line)| line).take_while(|line| *line != "```").collect();
            let picture = lines.clone().nth(1).and_then(|(_, line)| picture_in(line));
            drawn.extend(picture.map(|(file, _)| file.to_owned()));
            let test = test_of(&format!("{name}_line_{number}"), fence, &code.join("\n"), picture);
            writeln!(stories, "{test}")?;
        }
    }
    writeln!(stories, "const DRAWN: &[&str] = &{drawn:?};")?;
    let folder = env::var("OUT_DIR")?;
    fs::write(format!("{folder}/stories.rs"), stories)?;
    Ok(fs::write(format!("{folder}/pages.rs"), doctests)?)
}

/// The file and the title in `![…](pictures/FILE "TITLE")`.
fn picture_in(line: &str) -> Option<(&str, &str)> {
    let (_, target) = line.strip_prefix("![")?.strip_suffix(')')?.split_once("pictures/")?;
    let (file, title) = target.split_once(' ').unwrap_or((target, ""));
    Some((file, title.trim_matches('"')))
}

/// Rust with a picture is a whole program that calls `.main()`, or else names its animation `story`.
fn test_of(name: &str, fence: &str, code: &str, picture: Option<(&str, &str)>) -> String {
    let draw = picture.map(|(file, title)| format!(".is_shown_in({file:?}, {title:?})"));
    if fence.starts_with("```rs") {
        let check = if fence.contains("no_run") { "has_commands" } else { "plays" };
        let draw = draw.map(|draw| format!("story{draw};")).unwrap_or_default();
        return format!(
            "#[test]\nfn {name}() {{\nlet story = animation! {{\n{code}\n}};\n{check}(&story);\n{draw}\n}}"
        );
    }
    match draw {
        None => String::new(),
        Some(draw) if code.contains(".main()") => {
            let code = code.replace(".main()", &format!("{draw}; ExitCode::SUCCESS"));
            format!(
                "mod {name} {{\nuse crate::Pictured;\n{code}\n#[test]\nfn picture() {{ main(); }}\n}}"
            )
        }
        Some(draw) => format!("#[test]\nfn {name}() {{\n{code}\nstory{draw};\n}}"),
    }
}

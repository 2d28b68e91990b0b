//! Makes a test of each story in the manual. Those are the code blocks marked `rs`; rustdoc itself
//! tests the ones marked `rust`.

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
    let (mut stories, mut doctests) = (String::new(), String::new());
    for page in pages {
        let (text, name) = (
            fs::read_to_string(&page)?,
            page.file_stem().ok_or("a page has no name")?.to_string_lossy().to_lowercase(),
        );
        writeln!(
            doctests,
            "#[doc = include_str!({:?})]\nmod {name} {{}}",
            fs::canonicalize(&page)?
        )?;
        let mut lines = (1..).zip(text.lines());
        while let Some((number, fence)) = lines.find(|(_, line)| line.starts_with("```rs")) {
            let story: Vec<&str> =
                lines.by_ref().map(|(_, line)| line).take_while(|line| *line != "```").collect();
            let check = if fence.contains("no_run") { "has_commands" } else { "plays" };
            writeln!(
                stories,
                "#[test]\nfn {name}_line_{number}() {{\n{check}(&animation! {{\n{}\n}});\n}}",
                story.join("\n")
            )?;
        }
    }
    let folder = env::var("OUT_DIR")?;
    fs::write(format!("{folder}/stories.rs"), stories)?;
    Ok(fs::write(format!("{folder}/pages.rs"), doctests)?)
}
